//! The page's port and the terminal of a real `warren serve` process.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};

use warren::live::{Replica, Update};

struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    port: u16,
}

impl Process {
    fn start(scenario: &str, options: &[&str]) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut child = Command::new(env!("CARGO_BIN_EXE_warren"))
            .args([
                "serve",
                "-",
                "--manual-clock",
                "--lang",
                "en",
                "--port",
                "0",
                "--page-port",
                &port.to_string(),
            ])
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(scenario.as_bytes()).unwrap();
        let mut process = Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child, port };
        process.lines_until("for development");
        process
    }

    fn lines_until(&mut self, part: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.contains(part)) {
            lines.push(self.lines.next().unwrap().unwrap());
        }
        lines
    }

    /// Gives the status, the headers and the body.
    fn ask(&self, request: &str, headers: &[&str]) -> (u16, String, Vec<u8>) {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let host = if headers.iter().any(|header| header.starts_with("Host")) {
            ""
        } else {
            "Host: localhost:1\r\n"
        };
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        write!(socket, "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        socket.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|part| part == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(answer).unwrap();
        (head[9..12].parse().unwrap(), head, body)
    }

    fn page(&self) -> Replica {
        let update = Update::from_bytes(&self.ask("GET /api/log", &[]).2).unwrap();
        let Update::Start { scenario, snapshot, records } = update else { panic!() };
        let mut page = Replica::new(scenario, &snapshot, records).unwrap();
        assert_eq!(page.catch_up(u64::MAX), Ok(true));
        page
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn one_call_skips_time_and_another_resets() {
    let mut server = Process::start("queue q ttl=30min\nat 1s publish \"\" key=q", &[]);
    assert_eq!(server.ask("POST /api/skip?by=30min", &[]).2, br#"{"now_ms":1800000}"#);
    assert_eq!(server.page().head().stats().ready, 1);
    server.ask("POST /api/skip?by=1.5s", &[]);
    let lost = "30:01.000 Lost message #0 with key \"q\" at queue q: expired, and the queue has no dead-letter exchange.";
    assert_eq!(server.lines_until("Lost"), [lost]);
    for bad in ["", "?by=", "?by=5", "?by=-1s", "?by=99999999d"] {
        assert_eq!(server.ask(&format!("POST /api/skip{bad}"), &[]).0, 400, "{bad}");
    }
    let before = server.page().cursor().run;
    assert_eq!([server.ask("GET /api/reset", &[]).0, server.ask("POST /api/reset", &[]).0], [405, 200]);
    assert_ne!(server.page().cursor().run, before);
    assert_eq!(server.page().head().stats().published, 0);
}

#[test]
fn the_management_api_is_refused_by_name() {
    let server = Process::start("queue q", &[]);
    for (request, expected) in [
        ("GET /api/overview", 404),
        ("PUT /api/vhosts/test", 404),
        ("GET /api/", 404),
        ("GET /api/skip?by=1s", 405),
    ] {
        let (status, _, body) = server.ask(request, &[]);
        assert!(status == expected && body.starts_with(b"Warren has no management API"), "{request}");
    }
}

#[test]
fn a_flood_of_losses_is_cut_short_and_the_rest_are_counted() {
    let mut server = Process::start("at 1s publish amq.direct key=k count=5000", &[]);
    server.ask("POST /api/skip?by=1s", &[]);
    let lines = server.lines_until("More losses");
    assert_eq!(lines.len(), 101);
    assert_eq!(lines[100], "More losses, too many to list: 4900 (no binding matched).");
}

#[test]
fn another_website_can_neither_read_nor_drive_it() {
    let server = Process::start("queue q", &[]);
    let strangers: [&[&str]; 9] = [
        &["Host: rebound.example:15672"],
        &["Host: localhost.example", "Origin: http://localhost.example"],
        &["Host: 127.0.0.1.example"],
        &["Origin: https://other.example"],
        &["Origin: http://localhost:2"],
        &["Origin: null"],
        &["Origin: https://other.example", "Upgrade: websocket"],
        &["Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"],
        &["Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: script"],
    ];
    for headers in strangers {
        for request in ["GET /api/log", "POST /api/skip?by=1s", "POST /api/reset", "OPTIONS /api/reset"] {
            assert_eq!(server.ask(request, headers).0, 403, "{request} {headers:?}");
        }
    }
    assert_eq!(server.page().horizon(), 0);
    assert_eq!(server.ask("GET /", &["Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: iframe"]).0, 403);
    assert_ne!(server.ask("GET /", &["Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"]).0, 403);
    for own in ["localhost:9", "127.0.0.1:9", "[::1]:9"] {
        let (status, head, _) =
            server.ask("GET /api/log", &[&format!("Host: {own}"), &format!("Origin: http://{own}")]);
        assert!(
            status == 200 && head.contains("frame-ancestors 'none'") && !head.contains("access-control"),
            "{head}"
        );
    }
    assert_eq!(server.ask("GET /../Cargo.toml", &[]).0, 404);
}

#[test]
fn with_a_host_everything_needs_the_password() {
    let server = Process::start("queue q", &["--host", "127.0.0.1", "--password", "a:b"]);
    // These are `me:a:b` and `me:a`.
    let (right, wrong) = ("Authorization: Basic bWU6YTpi", "Authorization: Basic bWU6YQ==");
    for request in ["GET /", "GET /api/log", "POST /api/skip?by=1s", "POST /api/reset"] {
        for headers in [&[][..], &[wrong], &["Authorization: Basic !"]] {
            let (status, head, _) = server.ask(request, headers);
            assert!(status == 401 && head.contains("www-authenticate: Basic"), "{head}");
        }
    }
    assert_eq!(server.ask("POST /api/reset", &["Host: warren:15672", right]).0, 200);
    assert_eq!(server.ask("POST /api/reset", &["Origin: https://other.example", right]).0, 403);
}
