//! The files that one job writes, and every check on what they would replace.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use cellwright_base::{CancellableWriter, Diagnostic, Error, Message, Result, Setting, message};

use crate::storage::{Draft, Staged};
use crate::{Context, Source, Stage};

/// The outputs of one job, which take their names together once all of them are complete.
///
/// A driver names its inputs with [`protect`](Self::protect) and its outputs with
/// [`claim`](Self::claim) before any work, [`write`](Self::write)s each claim afterwards, and ends
/// with [`commit`](Self::commit). Dropping the set before that leaves every file as it was.
pub struct Outputs {
    is_forced: bool,
    /// By identity, as are the keys of `claimed`.
    inputs: Vec<PathBuf>,
    claimed: HashMap<PathBuf, (PathBuf, Setting)>,
    staged: Vec<Box<dyn Staged>>,
    obsolete: Vec<PathBuf>,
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
            inputs: Vec::new(),
            claimed: HashMap::new(),
            staged: Vec::new(),
            obsolete: Vec::new(),
        }
    }

    /// Notes an input of the job. Call it before any claim.
    pub fn protect(&mut self, input: &Source, context: &Context<'_>) {
        if let Some(identity) = input.path().and_then(|path| context.storage.identity(path)) {
            self.inputs.push(identity);
        }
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
            return Ok(Claim { path: path.into(), replaces_input });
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
    /// given the file and a list for its diagnostics. Returns whether none of those was a loss.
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
            outcome.map_err(|error| error.in_file(&claim.path))?;
            self.add(draft)
        });
        let is_whole = !diagnostics.iter().any(Diagnostic::is_loss);
        for diagnostic in diagnostics {
            context.report(diagnostic.in_file(&claim.path));
        }
        written.map(|()| is_whole)
    }

    /// Begins a file that is written bit by bit. Hand it back to [`add`](Self::add).
    pub fn begin(&self, claim: &Claim, context: &Context<'_>) -> Result<Box<dyn Draft>> {
        context.storage.begin(&claim.path)
    }

    /// Takes in a file that is complete.
    pub fn add(&mut self, draft: Box<dyn Draft>) -> Result<()> {
        self.staged.push(draft.finish()?);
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

    /// Has [`commit`](Self::commit) delete a file that the outputs make obsolete, if it exists.
    pub fn remove_on_commit(&mut self, claim: &Claim) {
        self.obsolete.push(claim.path.clone());
    }

    /// Gives every file its name, unless the job has been abandoned.
    pub fn commit(self, context: &Context<'_>) -> Result<()> {
        context.cancellation.abandon.check()?;
        for file in self.staged {
            file.commit()?;
        }
        for path in self.obsolete.iter().filter(|path| context.storage.holds(path)) {
            context.storage.remove(path)?;
        }
        Ok(())
    }
}
