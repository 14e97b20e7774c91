//! What a file is wanted for, and the formats that go with that.

use std::path::{Path, PathBuf};

use cellwright_base::extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Seed,
    Generation,
    Picture,
    Animation,
    Model,
    Maze,
    Filled,
    Path,
    Print,
    Census,
}

/// An extension and what to call it.
type Kind = (&'static str, &'static str);

const CELLS: &[Kind] = &[
    ("life3", ".life3: Cellwright's own, which holds everything"),
    ("rle3", ".rle3: Golly"),
    ("vox", ".vox: MagicaVoxel"),
    ("npy", ".npy: a NumPy array"),
    ("csv", ".csv: the cells alone"),
];
/// A maze that has not been filled has nothing to animate, so it lacks the last.
const MAZES: &[Kind] = &[
    ("maz", ".maz: text"),
    ("txt", ".txt: text"),
    ("png", ".png: a picture"),
    ("pbm", ".pbm: a picture in black and white"),
    ("csv", ".csv: a grid of numbers"),
    ("npy", ".npy: a NumPy array"),
    ("map", ".map: Moving AI"),
    ("plus", ".plus: a +--+ drawing"),
    ("mouse", ".mouse: micromouse text"),
    ("bin", ".bin: micromouse binary"),
    ("num", ".num: a micromouse list"),
    ("gif", ".gif: the filling, animated"),
];

/// Extensions that promise a format. Our own text must not be saved under one of these.
const TAKEN: &str = "life3 rle3 vox npy csv maz png pbm pgm gif apng bmp jpg jpeg webp tif tiff svg pdf glb obj stl mp4 zip html json xlsx docx";

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a universe or a maze",
            Self::Seed => "Store the seed, with its laws",
            Self::Generation => "Save the generation on show",
            Self::Picture => "Export a picture",
            Self::Animation => "Export an animation",
            Self::Model => "Export a model",
            Self::Maze => "Save the maze as it was drawn",
            Self::Filled => "Save the filled maze",
            Self::Census => "Save the census",
            Self::Path => "Save the shortest path",
            Self::Print => "Print the maze",
        }
    }

    /// Added to a suggested name, so that it is not that of the tab's own file.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Generation => "-generation",
            Self::Filled => "-filled",
            Self::Path => "-path",
            _ => "",
        }
    }

    /// The usual one is first.
    pub fn formats(self) -> &'static [Kind] {
        match self {
            Self::Open => &[],
            Self::Seed | Self::Generation => CELLS,
            Self::Picture => &[("png", ".png")],
            Self::Animation => &[("gif", ".gif: plays anywhere"), ("apng", ".apng: every colour")],
            Self::Model => &[
                ("glb", ".glb: glTF, in colour"),
                ("obj", ".obj: in colour"),
                ("stl", ".stl: for printing"),
            ],
            Self::Maze => &MAZES[..MAZES.len() - 1],
            Self::Filled => MAZES,
            Self::Print => &[("pdf", ".pdf"), ("svg", ".svg")],
            Self::Census => &[
                ("json", ".json: to open, merge or go on with"),
                ("html", ".html: a page with pictures"),
                ("csv", ".csv: a table"),
            ],
            Self::Path => &[("csv", ".csv")],
        }
    }

    /// The format that a name asks for, if it is one of this purpose's.
    pub fn format_of(self, path: &Path) -> Option<&'static str> {
        let wanted = extension(path);
        self.formats().iter().map(|&(name, _)| name).find(|name| *name == wanted)
    }

    /// The name to save under, which gets the chosen format's extension if it needs one. Native
    /// text can have any name, as it is recognised by its content.
    pub fn complete(self, path: &Path, chosen: &str) -> Result<PathBuf, String> {
        let given = extension(path);
        if self.format_of(path).is_some() {
            return Ok(path.into());
        } else if TAKEN.split(' ').any(|name| name == given) {
            let names: Vec<String> =
                self.formats().iter().map(|(name, _)| format!(".{name}")).collect();
            return Err(format!(
                "This cannot be saved as .{given}. End the name in {}.",
                names.join(", ")
            ));
        }
        let is_kept =
            given.starts_with(char::is_alphabetic) && matches!(chosen, "life3" | "maz" | "txt");
        Ok(if is_kept { path.into() } else { path.with_added_extension(chosen) })
    }
}
