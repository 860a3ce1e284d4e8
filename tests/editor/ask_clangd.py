"""Asks clangd about a file, as an editor does.

    ask_clangd.py FILE [CLANGD_OPTION...]

It prints "problem LINE: MESSAGE" for each error and warning. A line of the file that holds
/*complete*/ or /*define*/ also gets "complete NAME..." or "define FILE", for the place just before that.
The environment's CLANGD names the program.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import urllib.parse

path = pathlib.Path(sys.argv[1]).resolve()
text = path.read_text()
document = {"uri": path.as_uri()}
clangd = subprocess.Popen(
    [os.environ.get("CLANGD", "clangd"), "--background-index=0", "--clang-tidy=0", "--log=error", *sys.argv[2:]],
    stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(method, params, **more):
    body = json.dumps(dict(jsonrpc="2.0", method=method, params=params, **more)).encode()
    clangd.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    clangd.stdin.flush()


def receive(isWanted):
    while True:
        length = int(clangd.stdout.readline().split()[1])
        clangd.stdout.readline()
        message = json.loads(clangd.stdout.read(length).decode())
        if isWanted(message):
            return message


def ask(method, params):
    send(method, params, id=method)
    return receive(lambda message: message.get("id") == method)["result"]


ask("initialize", {"capabilities": {}})
send("textDocument/didOpen", {"textDocument": dict(document, languageId="cpp", version=1, text=text)})
# clangd reports on its own configuration files too.
report = receive(lambda message: urllib.parse.unquote(message.get("params", {}).get("uri", "")) == "file://{}".format(path))
for problem in report["params"]["diagnostics"]:
    if problem["severity"] <= 2:
        print("problem {}: {}".format(problem["range"]["start"]["line"] + 1, problem["message"]))

for number, line in enumerate(text.splitlines()):
    for mark in re.finditer(r"/\*(complete|define)\*/", line):
        place = {"textDocument": document, "position": {"line": number, "character": mark.start()}}
        if mark.group(1) == "complete":
            print("complete", *sorted(item["filterText"] for item in ask("textDocument/completion", place)["items"]))
        else:
            print("define", *(urllib.parse.unquote(found["uri"][7:]) for found in ask("textDocument/definition", place)))
clangd.kill()
