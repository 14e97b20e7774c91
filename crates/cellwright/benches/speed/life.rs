//! Stepping 3D Life, against the baselines and against itself.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use cellwright_base::{Backend, Resources};
use cellwright_life::{Boundary, Setup, Soup, Universe};
use cellwright_render::Framing;

use crate::measure::{best_alternating, cellwright, compile, figure, seconds};
use crate::print_row;

const RULE: &str = "3D4..7/6..8";
/// No two neighbouring counts act alike for long. Every rule without a window costs the same.
const IRREGULAR: &str = "3D0,3,5,6,9,10,12,15,17,18,20,23,24/1,2,4,7,8,11,13,14,16,19,21,22,25,26";

/// A soup that starts as a cube.
#[derive(Clone, Copy)]
struct Work<'a> {
    rule: &'a str,
    side: u64,
    steps: u64,
    /// The flag that takes the side, after any others.
    space: &'a str,
    threads: u64,
    backend: Backend,
}

impl Work<'_> {
    fn torus(side: u64, steps: u64) -> Self {
        let space = "--boundary torus --size";
        let backend = Backend::best();
        Self { rule: RULE, side, steps, space, threads: 1, backend }
    }

    fn cells_a_second(self) -> f64 {
        let Self { rule, side, steps, space, threads, backend } = self;
        let soup = format!("life run --random 0.25 --seed 1 --rule {rule} {space} {side}");
        let words = format!("{soup} --steps {steps} --threads {threads} --backend {backend}");
        (side.pow(3) * steps) as f64 / figure(&mut cellwright(&words), "seconds")
    }
}

fn rate(cells: f64) -> String {
    format!("{cells:.2e} cells/s")
}

fn compare(name: &str, work: Work<'_>, against: &str, theirs: Option<impl FnMut() -> f64>) {
    let Some(theirs) = theirs else {
        let [ours, _] = best_alternating(|| work.cells_a_second(), || 0.0);
        return print_row(name, &rate(ours), &format!("{against}: not measured"), None);
    };
    let [ours, theirs] = best_alternating(|| work.cells_a_second(), theirs);
    let against = format!("{against}, {}", rate(theirs));
    print_row(name, &rate(ours), &against, Some(ours / theirs));
}

/// A column of Golly's best case, which is the first row that the script prints.
fn golly(folder: Option<&Path>, case: [&str; 4], column: &str) -> Option<f64> {
    let output = Command::new("bash").arg(folder?.join("golly.sh")).args(case).output().ok()?;
    let table = String::from_utf8(output.stdout).ok()?;
    let mut rows = table.lines().map(|line| line.split('\t'));
    let index = rows.next()?.position(|name| name == column)?;
    rows.next()?.nth(index)?.parse().ok()
}

/// Golly's glider, and its mirror image going the other way.
fn glider_steps_a_second(backend: Backend, scratch: &Path) -> f64 {
    let cells = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].into_iter().flat_map(|[x, y]| {
        [1, -1].map(|way| [0, 1].map(|z| format!("{},{},{z}\n", way * (x + 5), way * (y + 5))))
    });
    let file = scratch.join("gliders.csv");
    let text = format!("x,y,z\n{}", cells.flatten().collect::<String>());
    std::fs::write(&file, text).expect("the scratch folder is writable");
    let flags = format!("--boundary unbounded --steps 5e5 --threads 1 --backend {backend}");
    let mut command = cellwright(&format!("life run --rule 5766 {flags}"));
    assert_eq!(figure(command.arg(file), "population"), 20.0);
    2.0 * 5e5 / seconds(command)
}

/// How many times a second some work could be done, from doing it a few times.
fn times_a_second(mut work: impl FnMut()) -> f64 {
    const TIMES: u32 = 5;
    let began = Instant::now();
    for _ in 0..TIMES {
        work();
    }
    f64::from(TIMES) / began.elapsed().as_secs_f64()
}

/// What showing a generation of a busy 512-cube costs, against stepping one.
fn print_showing() {
    let mut setup = Setup::default();
    setup.rule = Some(RULE.parse().expect("it is a rule"));
    setup.size = Some([512; 3]);
    setup.boundary = Some(Boundary::Torus);
    let resources = Resources::default().with_threads(1).expect("one thread is allowed");
    let soup = || Universe::from_soup(&Soup::new(0.25, 1), &setup, &resources).expect("it fits");
    let mut stepped = soup();
    let mut shown = soup();
    let mut row = |name: &str, work: &mut dyn FnMut()| {
        let stepping = || times_a_second(|| stepped.step(1).expect("it fits"));
        let [ours, generations] = best_alternating(|| times_a_second(&mut *work), stepping);
        let against = format!("stepping alone, {generations:.0} a second");
        print_row(name, &format!("{ours:.0} a second"), &against, Some(ours / generations));
    };
    // A snapshot is free until the next step, which copies the cells while the snapshot lives.
    row("A snapshot of the 512-cube, and the next generation", &mut || {
        let snapshot = shown.snapshot();
        shown.step(1).expect("two copies fit");
        drop(snapshot);
    });
    row("Framing a generation of the 512-cube", &mut || {
        black_box(Framing::new(&shown));
    });
}

pub fn print(baselines: Option<&Path>, scratch: &Path) {
    let program = baselines.map(|folder| compile(folder, "life", scratch));
    let life_c = |arguments: [&'static str; 2]| {
        let program = program.as_ref()?;
        Some(move || figure(Command::new(program).args(arguments), "bits_cells_per_s"))
    };
    let ours = |work: Work<'static>| Some(move || work.cells_a_second());
    let best = Backend::best();
    let base = Work::torus(512, 100);

    compare(&format!("512-cube, {best}"), base, "`life.c`, N = 512", life_c(["512", "30"]));
    compare(
        "512-cube, two threads",
        Work { threads: 2, steps: 200, ..base },
        "one thread",
        ours(base),
    );
    compare("32-cube", Work::torus(32, 50_000), "`life.c`, N = 64", life_c(["64", "1000"]));

    let golly_soup = golly(baselines, ["100", RULE, "0.25", "100"], "grid_cells_per_s");
    let golly_glider = golly(baselines, ["100", "3D5..7/6", "glider", "4000"], "gen_per_s");
    let narrower = (best == Backend::Avx512).then_some(Backend::Avx2);
    for backend in [Some(best), narrower].into_iter().flatten() {
        let work = Work { backend, ..Work::torus(100, 2_000) };
        compare(&format!("100-cube, {backend}"), work, "Golly", golly_soup.map(|it| move || it));

        let steps = glider_steps_a_second(backend, scratch);
        let against =
            golly_glider.map_or("Golly: not measured".into(), |it| format!("Golly's one, {it:.0}"));
        print_row(
            &format!("Two gliders flying apart, {backend}"),
            &format!("{steps:.2e} glider steps/s"),
            &against,
            golly_glider.map(|golly| steps / golly),
        );
    }

    let unbounded = Work { space: "--boundary unbounded --region", ..Work::torus(256, 100) };
    compare("256-cube soup, unbounded", unbounded, "on a torus", ours(Work::torus(256, 400)));
    for (name, work, against) in [
        ("An irregular rule", Work { rule: IRREGULAR, ..base }, "the soup rule"),
        ("Ten states", Work { rule: "4-7/6-8/10/M", steps: 40, ..base }, "two"),
        ("2048-cube", Work::torus(2048, 8), "the 512-cube"),
    ] {
        compare(name, work, against, ours(base));
    }
    for backend in narrower.into_iter().chain([Backend::Portable]).filter(|&it| it != best) {
        compare(
            &format!("512-cube, {backend}"),
            Work { backend, steps: 30, ..base },
            best.name(),
            ours(base),
        );
    }
    print_showing();
}
