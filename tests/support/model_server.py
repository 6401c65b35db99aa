"""A server on loopback that speaks OpenAI's chat API, and answers as a test says."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace


def completion(*calls, content=None, finish="tool_calls", **message):
    """Each call is a tool's name and its arguments."""
    message |= {"role": "assistant", "content": content}
    message["tool_calls"] = [
        {
            "id": f"c{place}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for place, (name, given) in enumerate(calls)
    ]
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return 200, {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


ADVANCE = completion(("advance", {"turns": 5}))


@contextlib.contextmanager
def serving_model():
    """Set `answer` to a function from a request's body to a status, a body, and perhaps headers."""
    model = SimpleNamespace(requests=[], headers=[], answer=lambda _: ADVANCE)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            model.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            model.headers.append(self.headers)
            status, body, *headers = model.answer(model.requests[-1])
            content = json.dumps(body).encode()
            usual = {"Content-Type": "application/json", "Content-Length": len(content), "retry-after-ms": 1}
            self.send_response(status)
            for name, value in (usual | dict(*headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        model.address = f"http://127.0.0.1:{server.server_port}/v1"
        model.player = f"llm:model=mock,address={model.address}"
        yield model
        server.shutdown()
