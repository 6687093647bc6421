"""A proxy that delays, drops and stalls, between a browser and a real server."""

import threading
from contextlib import closing, suppress
from enum import Enum, auto
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Longer than the service worker waits for a page.
SLOW_SECONDS = 5


class Fault(Enum):
    SLOW = auto()
    REQUEST_LOST = auto()
    REPLY_LOST = auto()
    # These two last until the line is mended.
    HANGS = auto()
    STALLS_HALF_WAY = auto()


class Line:
    """`fault_of(method, path)` says what befalls each request. `awaited` lists the navigations."""

    def __init__(self, port):
        self.port, self.awaited = port, []
        self.mended = threading.Event()
        self.mend()
        self.proxy = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.proxy.line = self
        self.url = f"http://127.0.0.1:{self.proxy.server_port}"
        threading.Thread(target=self.proxy.serve_forever, args=[0.05], daemon=True).start()

    def mend(self):
        self.fault_of = lambda method, path: None
        self.mended.set()
        self.mended = threading.Event()

    def fail(self, fault):
        self.fault_of = lambda method, path: fault

    def fail_from(self, form, fault, afterwards):
        """All is well until this form is sent."""

        def fault_of(method, path):
            if (method, path) != ("POST", form):
                return None
            self.fail(afterwards)
            return fault

        self.fault_of = fault_of

    def close(self):
        self.mend()
        self.proxy.shutdown()
        self.proxy.server_close()


class Handler(BaseHTTPRequestHandler):
    def pass_on(self):
        line = self.server.line
        mended, fault = line.mended, line.fault_of(self.command, self.path.split("?")[0])
        if self.headers["Sec-Fetch-Mode"] == "navigate":
            line.awaited.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault == Fault.HANGS:
            mended.wait()
        if fault in (Fault.HANGS, Fault.REQUEST_LOST):
            return
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", line.port)) as server:
            server.request(self.command, self.path, body, dict(self.headers))
            reply = server.getresponse()
            content = reply.read()
            head = [f"HTTP/1.1 {reply.status} {reply.reason}", "Connection: close"]
            head += [f"{name}: {value}" for name, value in reply.getheaders() if name != "Transfer-Encoding"]
            if fault == Fault.SLOW:
                mended.wait(SLOW_SECONDS)
            if fault != Fault.REPLY_LOST:
                size = len(content) // 2 if fault == Fault.STALLS_HALF_WAY else len(content)
                self.wfile.write("\r\n".join([*head, "", ""]).encode("latin-1") + content[:size])
            if fault == Fault.STALLS_HALF_WAY:
                mended.wait()

    do_GET = do_HEAD = do_POST = pass_on
