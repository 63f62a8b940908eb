//! Matching a document's pattern in time that is linear in the text.
//!
//! ECMAScript engines backtrack, which takes exponential time on a pattern such as `^(a+)*$`. The
//! engines that don't backtrack have no lookahead, and give `\d` and `\w` other meanings. So a
//! pattern's structure is run here, with all its paths in step (Thompson's construction), and
//! regress says which characters each class stands for.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Mutex;

use regress::Regex;

use crate::runtime::lock;

/// A counted repetition is written out, up to this many instructions in all.
const MAX_INSTRUCTIONS: usize = 1 << 18;
/// The work that one match may take: so many steps, and so many more for each byte of the text.
const BASE_STEPS: usize = 1 << 22;
const STEPS_PER_BYTE: usize = 64;

/// Whether `pattern` matches somewhere in `text`. `None` if that cannot be found out in linear time.
pub(super) fn matches(pattern: &'static str, text: &str) -> Option<bool> {
    static COMPILED: Mutex<BTreeMap<&str, Option<&Program>>> = Mutex::new(BTreeMap::new());
    // A crate has a fixed number of patterns, so leaking them is bounded.
    let compile = || Some(&*Box::leak(Box::new(Program::compile(pattern)?)));
    let program = (*lock(&COMPILED).entry(pattern).or_insert_with(compile))?;
    let mut run = Run {
        program,
        text,
        steps_left: BASE_STEPS.saturating_add(text.len().saturating_mul(STEPS_PER_BYTE)),
        visited: vec![0; program.code.len()],
        round: 0,
    };
    run.reaches_end(0, 0, Scan::Anywhere)
}

/// Jumps are relative, so that a piece of code can be repeated by copying it.
#[derive(Clone, Copy)]
enum Instruction {
    /// Takes one character of the class with this index.
    Take(usize),
    /// Goes on at both the next instruction and the one at this distance.
    Fork(isize),
    Jump(isize),
    Start,
    End,
    /// A lookaround. Its code follows, and has this length with its `Accept`.
    Look {
        length: usize,
        scan: Scan,
        must_match: bool,
    },
    Accept,
}

use Instruction::{Accept, End, Fork, Jump, Look, Start, Take};

#[derive(Clone, Copy, PartialEq)]
enum Scan {
    /// Forward, from any position.
    Anywhere,
    Forward,
    Backward,
}

/// What matches exactly one character: a literal, an escape, `.` or `[…]`.
struct Class {
    regex: Regex,
    /// A bit for each ASCII character.
    ascii: u128,
}

impl Class {
    fn new(source: &str) -> Option<Self> {
        let regex = Regex::with_flags(source, "u").ok()?;
        let has = |byte: &u8| {
            regex
                .find(char::from(*byte).encode_utf8(&mut [0]))
                .is_some()
        };
        let ascii = (0..128).filter(has).map(|byte| 1 << byte).sum();
        Some(Self { regex, ascii })
    }

    fn contains(&self, character: char) -> bool {
        match self.ascii.checked_shr(character.into()) {
            Some(bits) => bits & 1 == 1,
            None => (self.regex.find(character.encode_utf8(&mut [0; 4]))).is_some(),
        }
    }
}

struct Program {
    code: Vec<Instruction>,
    classes: Vec<Class>,
}

impl Program {
    /// `None` for a pattern with a backreference, or one that is too large.
    fn compile(pattern: &str) -> Option<Self> {
        // This settles the syntax, and the depth of nesting.
        Regex::with_flags(pattern, "u").ok()?;
        let mut parser = Parser {
            rest: pattern,
            classes: Vec::new(),
        };
        let mut code = parser.alternatives("", Scan::Forward)?;
        code.push(Accept);
        let classes = parser.classes.iter().map(|source| Class::new(source));
        let classes = classes.collect::<Option<_>>()?;
        Some(Self { code, classes })
    }
}

struct Parser<'a> {
    rest: &'a str,
    classes: Vec<String>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Goes past `end`, and returns what came before it.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next();
        self.rest = characters.as_str();
        character
    }

    /// Parses up to the end of a group. `flags` are those of `(?ims:…)` that are in force.
    fn alternatives(&mut self, flags: &str, scan: Scan) -> Option<Vec<Instruction>> {
        let mut code = self.sequence(flags, scan)?;
        while self.eat("|") {
            let other = self.sequence(flags, scan)?;
            let (fork, jump) = (code.len() as isize + 2, other.len() as isize + 1);
            code = [&[Fork(fork)], &code[..], &[Jump(jump)], &other].concat();
            (code.len() <= MAX_INSTRUCTIONS).then_some(())?;
        }
        Some(code)
    }

    fn sequence(&mut self, flags: &str, scan: Scan) -> Option<Vec<Instruction>> {
        let mut code = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let term = self.term(flags, scan)?;
            let at = if scan == Scan::Backward {
                0
            } else {
                code.len()
            };
            code.splice(at..at, self.repeated(term)?);
            (code.len() <= MAX_INSTRUCTIONS).then_some(())?;
        }
        Some(code)
    }

    fn term(&mut self, flags: &str, scan: Scan) -> Option<Vec<Instruction>> {
        let (source, is_multiline) = (self.rest, flags.contains('m'));
        match self.next()? {
            '(' => return self.group(flags, scan),
            '^' if is_multiline => return self.spelled_out("(?<!.)", ""),
            '$' if is_multiline => return self.spelled_out("(?!.)", ""),
            '^' => return Some(vec![Start]),
            '$' => return Some(vec![End]),
            '[' => {
                while !self.eat("]") {
                    self.eat("\\");
                    self.next()?;
                }
            }
            '\\' => match self.next()? {
                'b' => return self.spelled_out(r"(?<=\w)(?!\w)|(?<!\w)(?=\w)", flags),
                'B' => return self.spelled_out(r"(?<=\w)(?=\w)|(?<!\w)(?!\w)", flags),
                '1'..='9' | 'k' => return None,
                'p' | 'P' | 'u' if self.eat("{") => drop(self.until('}')?),
                'u' => {
                    // Two escapes that form a surrogate pair are one character.
                    let unit = |at| u16::from_str_radix(source.get(at..at + 4)?, 16).ok();
                    let is_pair = matches!(unit(2), Some(0xD800..0xDC00))
                        && source.get(6..8) == Some(r"\u")
                        && matches!(unit(8), Some(0xDC00..0xE000));
                    self.rest = source.get(if is_pair { 12 } else { 6 }..)?;
                }
                'x' => self.rest = self.rest.get(2..)?,
                'c' => self.rest = self.rest.get(1..)?,
                _ => {}
            },
            _ => {}
        }
        let class = format!("(?{flags}:{})", &source[..source.len() - self.rest.len()]);
        let known = self.classes.iter().position(|it| *it == class);
        Some(vec![Take(known.unwrap_or_else(|| {
            self.classes.push(class);
            self.classes.len() - 1
        }))])
    }

    /// The code of an assertion that lookarounds can express.
    fn spelled_out(&mut self, pattern: &'static str, flags: &str) -> Option<Vec<Instruction>> {
        let rest = mem::replace(&mut self.rest, pattern);
        let code = self.alternatives(flags, Scan::Forward);
        self.rest = rest;
        code
    }

    fn group(&mut self, flags: &str, scan: Scan) -> Option<Vec<Instruction>> {
        let lookarounds = [
            ("?=", Scan::Forward, true),
            ("?!", Scan::Forward, false),
            ("?<=", Scan::Backward, true),
            ("?<!", Scan::Backward, false),
        ];
        let mut flags = flags.to_owned();
        let look = lookarounds.into_iter().find(|it| self.eat(it.0));
        if look.is_none() && self.eat("?<") {
            self.until('>')?;
        } else if look.is_none() && self.eat("?") {
            let modifiers = self.until(':')?;
            flags.retain(|flag| !modifiers.contains(flag));
            flags += modifiers.split('-').next()?;
        }
        let code = self.alternatives(&flags, look.map_or(scan, |it| it.1))?;
        self.eat(")");
        let Some((_, scan, must_match)) = look else {
            return Some(code);
        };
        let look = Look {
            length: code.len() + 1,
            scan,
            must_match,
        };
        Some([&[look], &code[..], &[Accept]].concat())
    }

    /// Applies the quantifier that follows `term`, if one does.
    fn repeated(&mut self, term: Vec<Instruction>) -> Option<Vec<Instruction>> {
        let (least, most): (usize, Option<usize>) = if self.eat("*") {
            (0, None)
        } else if self.eat("+") {
            (1, None)
        } else if self.eat("?") {
            (0, Some(1))
        } else if self.eat("{") {
            let counts = self.until('}')?;
            let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
            (least.parse().ok()?, most.parse().ok())
        } else {
            return Some(term);
        };
        // Whether it is lazy changes what matches, but not whether anything does.
        self.eat("?");

        let stride = term.len() + 1;
        (most.unwrap_or(least).checked_mul(stride)? <= MAX_INSTRUCTIONS).then_some(())?;
        let mut code = term.repeat(least);
        match most {
            Some(most) => {
                for left in (1..=most.saturating_sub(least)).rev() {
                    code.push(Fork((left * stride) as isize));
                    code.extend(&term);
                }
            }
            None if least > 0 => code.push(Fork(-(term.len() as isize))),
            None => {
                code.push(Fork(stride as isize + 1));
                code.extend(&term);
                code.push(Jump(-(stride as isize)));
            }
        }
        Some(code)
    }
}

struct Run<'a> {
    program: &'a Program,
    text: &'a str,
    steps_left: usize,
    /// The round in which each instruction was last reached. A round is one position of one scan.
    visited: Vec<usize>,
    round: usize,
}

impl Run<'_> {
    /// Whether the code at `entry` gets to its `Accept`, from the byte `at`.
    fn reaches_end(&mut self, entry: usize, mut at: usize, scan: Scan) -> Option<bool> {
        let (mut paths, mut moved) = (vec![entry], Vec::new());
        loop {
            self.round += 1;
            let round = self.round;
            let character = match scan {
                Scan::Backward => self.text[..at].chars().next_back(),
                _ => self.text[at..].chars().next(),
            };
            while let Some(index) = paths.pop() {
                if mem::replace(&mut self.visited[index], round) == round {
                    continue;
                }
                self.steps_left = self.steps_left.checked_sub(1)?;
                let next = index + 1;
                match self.program.code[index] {
                    Accept => return Some(true),
                    Take(class) => {
                        let class = &self.program.classes[class];
                        moved.extend(character.filter(|it| class.contains(*it)).map(|_| next));
                    }
                    Fork(distance) => paths.extend([next, index.wrapping_add_signed(distance)]),
                    Jump(distance) => paths.push(index.wrapping_add_signed(distance)),
                    Start => paths.extend((at == 0).then_some(next)),
                    End => paths.extend((at == self.text.len()).then_some(next)),
                    Look {
                        length,
                        scan,
                        must_match,
                    } => {
                        let holds = self.reaches_end(next, at, scan)? == must_match;
                        paths.extend(holds.then_some(next + length));
                    }
                }
            }
            if scan == Scan::Anywhere {
                moved.push(entry);
            }
            match character.filter(|_| !moved.is_empty()) {
                Some(character) if scan == Scan::Backward => at -= character.len_utf8(),
                Some(character) => at += character.len_utf8(),
                None => return Some(false),
            }
            mem::swap(&mut paths, &mut moved);
        }
    }
}
