//! The files that one job writes, and every check on what they would replace.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use cellwright_base::{
    CancellableWriter, Diagnostic, Error, ErrorKind, Message, Result, Setting, message,
};

use crate::search::holds_results;
use crate::storage::{Draft, Staged};
use crate::{Context, Source, Stage};

/// A message names this many files, and counts the rest.
const MOST_NAMED: usize = 4;

/// The outputs of one job, which take their names together once all of them are complete.
///
/// A driver names its inputs with [`protect`](Self::protect) and its outputs with
/// [`claim`](Self::claim) before any work, [`write`](Self::write)s each claim afterwards, and ends
/// with [`commit`](Self::commit). Dropping the set before that leaves every file as it was.
///
/// An output that fails, as on a full disk, does not cost the others. Its error waits for `commit`,
/// which keeps them and says so.
pub struct Outputs {
    is_forced: bool,
    /// Whether a file that holds search results is refused.
    protects_results: bool,
    /// By identity, as are the keys of `claimed`.
    inputs: Vec<PathBuf>,
    claimed: HashMap<PathBuf, (PathBuf, Setting)>,
    staged: Vec<(PathBuf, Box<dyn Staged>)>,
    obsolete: Vec<PathBuf>,
    superseded: Vec<PathBuf>,
    failures: Vec<(PathBuf, Error)>,
}

/// A name that has passed the checks. Nothing can be written without one.
#[derive(Clone, Debug)]
pub struct Claim {
    path: PathBuf,
    replaces_input: bool,
}

impl Claim {
    /// The name as the user gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is one of the job's inputs.
    pub fn replaces_input(&self) -> bool {
        self.replaces_input
    }
}

impl Outputs {
    /// An empty set. With `force`, an output may replace what would otherwise be refused as a loss.
    pub fn new(force: bool) -> Self {
        Self {
            is_forced: force,
            protects_results: !force,
            inputs: Vec::new(),
            claimed: HashMap::new(),
            staged: Vec::new(),
            obsolete: Vec::new(),
            superseded: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// A set for a search, which itself compares what each file holds with what it will find.
    pub(crate) fn for_search(force: bool) -> Self {
        Self { protects_results: false, ..Self::new(force) }
    }

    /// Notes an input of the job. Call it before any claim.
    pub fn protect(&mut self, input: &Source, context: &Context<'_>) {
        let path = match input {
            Source::File(path) => path,
            // The shell may have opened a file as standard input.
            Source::StandardInput => Path::new("/dev/stdin"),
            Source::Bytes(_) => return,
        };
        let file = path.canonicalize().unwrap_or(path.into());
        self.inputs.extend(context.storage.identity(&file));
    }

    /// Checks a file that `setting` names: that it can be written, and is neither an input nor
    /// another output.
    pub fn claim(&mut self, path: &Path, setting: Setting, context: &Context<'_>) -> Result<Claim> {
        let claim = self.claim_in_place(path, setting, context)?;
        if claim.replaces_input {
            self.refuse_loss(&claim, message!(setting, " would overwrite the input"))?;
        }
        Ok(claim)
    }

    /// Like [`claim`](Self::claim), for a later state of the input, which may take its place. Once
    /// the input has been read, call [`refuse_loss`](Self::refuse_loss) if any of it was left out.
    pub fn claim_in_place(
        &mut self,
        path: &Path,
        setting: Setting,
        context: &Context<'_>,
    ) -> Result<Claim> {
        if path == Path::new("-") {
            return Err(Error::input("`-` is not an output", "name a file"));
        }
        context.storage.check(path)?;
        let Some(identity) = context.storage.identity(path) else {
            return Ok(Claim { path: path.into(), replaces_input: false });
        };
        let replaces_input = self.inputs.contains(&identity);
        let (other_path, other_setting) =
            self.claimed.entry(identity).or_insert_with(|| (path.into(), setting));
        let problem = if *other_setting != setting {
            message!("both ", *other_setting, " and ", setting, " would write it")
        } else if other_path != path {
            format!("it is the same file as {}", other_path.display()).into()
        } else {
            let claim = Claim { path: path.into(), replaces_input };
            if self.protects_results && holds_results(path, context) {
                self.refuse_loss(&claim, "it holds the results of a search, which would be lost")?;
            }
            return Ok(claim);
        };
        Err(Error::input(problem, "give it another name").in_file(path))
    }

    /// Refuses to write a claim, because of the loss that `problem` describes, unless forced.
    pub fn refuse_loss(&self, claim: &Claim, problem: impl Into<Message>) -> Result<()> {
        if self.is_forced {
            return Ok(());
        }
        let remedy = message!("give another name, or allow that with ", Setting::Force);
        Err(Error::input(problem, remedy).in_file(&claim.path))
    }

    /// Writes a whole file, which stays out of sight until [`commit`](Self::commit). `write` is
    /// given the file and a list for its diagnostics. Returns whether it was written with no loss.
    pub fn write(
        &mut self,
        claim: &Claim,
        context: &mut Context<'_>,
        write: impl FnOnce(&mut dyn Write, &mut Vec<Diagnostic>) -> Result<()>,
    ) -> Result<bool> {
        let mut diagnostics = Vec::new();
        let written = context.output_stage(Stage::WRITING, |context, control| {
            let mut draft = self.begin(claim, context)?;
            let mut out = CancellableWriter { out: &mut draft, control, written: control };
            let outcome = write(&mut out, &mut diagnostics);
            // A cancelled writer fails as a full disk would, so look for the real cause first.
            control.check()?;
            outcome?;
            draft.finish()
        });
        let is_whole = !diagnostics.iter().any(Diagnostic::is_loss);
        for diagnostic in diagnostics {
            context.report(diagnostic.in_file(&claim.path));
        }
        let Some(staged) = self.attempt(claim, written)? else { return Ok(false) };
        self.staged.push((claim.path.clone(), staged));
        Ok(is_whole)
    }

    /// Takes the outcome of some work on one output. A failure gives `None`, and is kept for
    /// [`commit`](Self::commit). Only a cancellation ends the job at once.
    pub fn attempt<T>(&mut self, claim: &Claim, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            Err(error) => {
                self.failures.push((claim.path.clone(), error.in_file(&claim.path)));
                Ok(None)
            }
        }
    }

    /// How many outputs have failed.
    pub fn failure_count(&self) -> usize {
        self.failures.len()
    }

    /// Gives up the complete files whose names are picked, such as the first of a broken sequence.
    pub fn discard(&mut self, is_picked: impl Fn(&Path) -> bool) {
        self.staged.retain(|(path, _)| !is_picked(path));
    }

    /// Begins a file that is written bit by bit. Hand it back to [`add`](Self::add).
    pub fn begin(&self, claim: &Claim, context: &Context<'_>) -> Result<Box<dyn Draft>> {
        context.storage.begin(&claim.path)
    }

    /// Takes in a file that is complete.
    pub fn add(&mut self, claim: &Claim, draft: Box<dyn Draft>) -> Result<()> {
        if let Some(staged) = self.attempt(claim, draft.finish())? {
            self.staged.push((claim.path.clone(), staged));
        }
        Ok(())
    }

    /// Replaces a file at once, apart from the others and even if the job is being abandoned, as a
    /// checkpoint must be.
    pub fn save_now(
        &self,
        claim: &Claim,
        context: &Context<'_>,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let mut draft = self.begin(claim, context)?;
        write(&mut draft).map_err(|error| error.in_file(&claim.path))?;
        draft.finish()?.commit()
    }

    /// Has [`commit`](Self::commit) delete a file that must not stay beside the new ones.
    pub fn remove(&mut self, claim: &Claim) {
        self.obsolete.push(claim.path.clone());
    }

    /// Like [`remove`](Self::remove), but only if every output is written. It is for a file whose
    /// content the outputs take over, such as a checkpoint.
    pub fn remove_on_commit(&mut self, claim: &Claim) {
        self.superseded.push(claim.path.clone());
    }

    /// Gives every complete file its name, unless the job has been abandoned. Fails if any output
    /// has failed, and then says which were written.
    pub fn commit(mut self, context: &Context<'_>) -> Result<()> {
        context.cancellation.abandon.check()?;
        let mut written = Vec::new();
        for (path, file) in self.staged {
            match file.commit() {
                Ok(()) => written.push(path),
                Err(error) => self.failures.push((path, error)),
            }
        }
        if self.failures.is_empty() {
            self.obsolete.append(&mut self.superseded);
        }
        for path in self.obsolete.iter().filter(|path| context.storage.holds(path)) {
            context.storage.remove(path)?;
        }

        let (failed, errors): (Vec<PathBuf>, Vec<Error>) = self.failures.into_iter().unzip();
        let Some(mut error) = errors.into_iter().next() else { return Ok(()) };
        if failed.len() > 1 {
            error = error.and(format!(" (also not written: {})", list(&failed[1..])));
        }
        if !written.is_empty() {
            error = error.and(format!(" (written all the same: {})", list(&written)));
        }
        Err(error)
    }
}

/// `a.png, b.png, c.png, d.png and 7 more`
fn list(paths: &[PathBuf]) -> String {
    let named: Vec<_> = paths.iter().take(MOST_NAMED).map(|path| path.to_string_lossy()).collect();
    match paths.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
