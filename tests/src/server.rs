//! An HTTP/1.1 server on loopback that records requests and fails on cue.
//!
//! It works on raw TCP and plain threads, so it sees the bytes as they were sent and serves
//! async and blocking tests alike.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use socket2::{Domain, SockRef, Socket, Type};

#[derive(Debug, Clone)]
pub struct Request {
    /// How many requests came before it.
    pub number: usize,
    /// When its head arrived.
    pub at: Instant,
    pub method: String,
    /// The path and query, as sent.
    pub target: String,
    /// With names in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    /// Such as `GET /a?b=c`.
    pub fn line(&self) -> String {
        format!("{} {}", self.method, self.target)
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }

    /// The first value of a query parameter, unescaped.
    pub fn query(&self, name: &str) -> Option<String> {
        let mut pairs = self.target.split_once('?')?.1.split('&');
        let value = pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        let value = percent_encoding::percent_decode_str(value).decode_utf8();
        Some(value.unwrap().into())
    }

    /// Panics if the header was sent twice.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut found = (self.headers.iter()).filter(|(key, _)| key.eq_ignore_ascii_case(name));
        let first = found.next();
        assert!(found.next().is_none(), "{name} was sent twice");
        first.map(|(_, value)| value.as_str())
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

#[derive(Debug, Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    /// In place of the body: the chunks, and the pause before each.
    chunks: Option<(Vec<Vec<u8>>, Duration)>,
    delay: Duration,
    fault: Option<Fault>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    ResetBeforeBody,
    Reset,
    Stall,
    CutOff,
    StallInBody,
}

impl Reply {
    pub fn empty(status: u16) -> Self {
        Self {
            status,
            headers: Vec::new(),
            body: Vec::new(),
            chunks: None,
            delay: Duration::ZERO,
            fault: None,
        }
    }

    /// `json` is a `Value`, or text that is sent as it is.
    pub fn json(status: u16, json: impl Display) -> Self {
        Self::bytes(status, "application/json", json.to_string())
    }

    pub fn bytes(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            body: body.into(),
            ..Self::empty(status).header("content-type", media_type)
        }
    }

    /// A 200 whose body is sent in these chunks. If it is cut off or stalls, that is after them.
    pub fn chunked(media_type: &str, chunks: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let chunks = chunks.into_iter().map(|it| it.as_ref().to_vec());
        Self {
            chunks: Some((chunks.collect(), Duration::ZERO)),
            ..Self::bytes(200, media_type, "")
        }
    }

    /// Waits before each chunk.
    pub fn pausing(mut self, pause: Duration) -> Self {
        self.chunks.as_mut().unwrap().1 = pause;
        self
    }

    /// Reads the whole request, then resets the connection.
    pub fn reset() -> Self {
        Self::empty(0).failing(Fault::Reset)
    }

    /// Resets the connection once the request's head is in. Only for [`Server::script`].
    pub fn reset_before_body() -> Self {
        Self::empty(0).failing(Fault::ResetBeforeBody)
    }

    /// Reads the whole request and never answers.
    pub fn stall() -> Self {
        Self::empty(0).failing(Fault::Stall)
    }

    pub fn header(mut self, name: &str, value: impl Display) -> Self {
        self.headers.push((name.into(), value.to_string()));
        self
    }

    pub fn after(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    /// Closes the connection halfway through the body.
    pub fn cut_off(self) -> Self {
        self.failing(Fault::CutOff)
    }

    /// Falls silent halfway through the body.
    pub fn stall_in_body(self) -> Self {
        self.failing(Fault::StallInBody)
    }

    fn failing(mut self, fault: Fault) -> Self {
        self.fault = Some(fault);
        self
    }

    fn write(&self, request: &Request, mut stream: &TcpStream) -> io::Result<()> {
        let mut head = format!("HTTP/1.1 {} Scripted\r\n", self.status);
        for (name, value) in &self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        if let Some((chunks, pause)) = &self.chunks {
            stream.write_all((head + "transfer-encoding: chunked\r\n\r\n").as_bytes())?;
            let last = self.fault.is_none().then(Vec::new);
            return chunks.iter().chain(&last).try_for_each(|chunk| {
                thread::sleep(*pause);
                let size = format!("{:x}\r\n", chunk.len());
                stream.write_all(&[size.as_bytes(), chunk, b"\r\n"].concat())
            });
        }
        head += &format!("content-length: {}\r\n\r\n", self.body.len());
        let sent = match self.fault {
            _ if request.method == "HEAD" => 0,
            Some(_) => self.body.len() / 2,
            None => self.body.len(),
        };
        stream.write_all(&[head.as_bytes(), &self.body[..sent]].concat())
    }
}

/// Stops listening when dropped.
pub struct Server {
    socket: Arc<Socket>,
    state: Arc<State>,
}

struct State {
    answer: Answer,
    requests: Mutex<Vec<Request>>,
    stopped: AtomicBool,
}

enum Answer {
    Script(Vec<Reply>),
    Handler(Box<dyn Fn(&Request) -> Reply + Send + Sync>),
}

impl Server {
    /// Answers each request with what `handler` returns. Handlers run concurrently.
    pub fn start(handler: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let server = Self::bind(Answer::Handler(Box::new(handler)));
        server.listen();
        server
    }

    /// Gives these replies in order, and the last one from then on.
    pub fn script(replies: impl IntoIterator<Item = Reply>) -> Self {
        let server = Self::refusing(replies);
        server.listen();
        server
    }

    /// Like [`script`](Self::script), but refuses connections until [`listen`](Self::listen).
    pub fn refusing(replies: impl IntoIterator<Item = Reply>) -> Self {
        Self::bind(Answer::Script(replies.into_iter().collect()))
    }

    fn bind(answer: Answer) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        let any_port = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        socket.bind(&any_port.into()).unwrap();
        let state = State {
            answer,
            requests: Mutex::default(),
            stopped: AtomicBool::new(false),
        };
        Self {
            socket: Arc::new(socket),
            state: Arc::new(state),
        }
    }

    pub fn listen(&self) {
        self.socket.listen(1024).unwrap();
        let (socket, state) = (Arc::clone(&self.socket), Arc::clone(&self.state));
        thread::spawn(move || {
            while let Ok((connection, _)) = socket.accept()
                && !state.stopped.load(Ordering::SeqCst)
            {
                let state = Arc::clone(&state);
                // An error is the client hanging up, which is for the test to judge.
                thread::spawn(move || state.serve(&connection.into()));
            }
        });
    }

    fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap().as_socket().unwrap()
    }

    /// Such as `http://127.0.0.1:4321`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.requests.lock().unwrap().clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.requests().iter().map(Request::line).collect()
    }

    pub fn count(&self) -> usize {
        self.state.requests.lock().unwrap().len()
    }

    /// Panics unless exactly one request came.
    #[track_caller]
    pub fn only_request(&self) -> Request {
        assert_eq!(self.count(), 1, "{:#?}", self.lines());
        self.requests().remove(0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.state.stopped.store(true, Ordering::SeqCst);
        // Wakes the thread that is accepting, if there is one.
        let _ = TcpStream::connect(self.address());
    }
}

impl State {
    fn serve(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let reset = move || SockRef::from(stream).set_linger(Some(Duration::ZERO));
        let mut reader = BufReader::new(stream);
        loop {
            let mut request = read_head(&mut reader)?;
            self.record(&mut request);
            let reply = match &self.answer {
                Answer::Script(replies) => {
                    let reply = &replies[request.number.min(replies.len() - 1)];
                    if reply.fault == Some(Fault::ResetBeforeBody) {
                        return reset();
                    }
                    self.read_body(&mut reader, &mut request)?;
                    reply.clone()
                }
                Answer::Handler(handler) => {
                    self.read_body(&mut reader, &mut request)?;
                    handler(&request)
                }
            };
            thread::sleep(reply.delay);
            match reply.fault {
                Some(Fault::Reset | Fault::ResetBeforeBody) => return reset(),
                Some(Fault::Stall) => {}
                _ => reply.write(&request, stream)?,
            }
            match reply.fault {
                None => {}
                Some(Fault::CutOff) => return Ok(()),
                Some(_) => return io::copy(&mut reader, &mut io::sink()).map(drop),
            }
        }
    }

    fn record(&self, request: &mut Request) {
        let mut requests = self.requests.lock().unwrap();
        request.number = requests.len();
        request.at = Instant::now();
        requests.push(request.clone());
    }

    fn read_body(&self, reader: &mut impl BufRead, request: &mut Request) -> io::Result<()> {
        if request.header("transfer-encoding").is_some() {
            loop {
                let size = u64::from_str_radix(read_line(reader)?.trim(), 16).unwrap();
                reader.take(size).read_to_end(&mut request.body)?;
                read_line(reader)?;
                if size == 0 {
                    break;
                }
            }
        } else if let Some(length) = request.header("content-length") {
            request.body = vec![0; length.parse().unwrap()];
            reader.read_exact(&mut request.body)?;
        }
        self.requests.lock().unwrap()[request.number].body = request.body.clone();
        Ok(())
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<String> {
    let mut line = String::new();
    match reader.read_line(&mut line)? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(line),
    }
}

fn read_head(reader: &mut impl BufRead) -> io::Result<Request> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head += &read_line(reader)?;
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(head.as_bytes()).map_err(io::Error::other)?;
    Ok(Request {
        number: 0,
        at: Instant::now(),
        method: parsed.method.unwrap().into(),
        target: parsed.path.unwrap().into(),
        headers: (parsed.headers.iter())
            .map(|it| {
                (
                    it.name.to_lowercase(),
                    String::from_utf8_lossy(it.value).into(),
                )
            })
            .collect(),
        body: Vec::new(),
    })
}
