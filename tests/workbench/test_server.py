"""The workbench's server, without a browser."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

ENDLESS = '#include "d.lp". n(1..1000). connected(N) :- source(N), n(A), n(B), n(C), n(D), A + B + C + D < 0.'


def request(address, path, body=None, **headers):
    url = urlsplit(address)
    connection = HTTPConnection(url.hostname, url.port, timeout=30)
    path = path if path.startswith("/") else url.path + path
    connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers)
    response = connection.getresponse()
    content = response.read()
    return response.status, json.loads(content) if "json" in response.getheader("content-type", "") else content


def test_only_its_own_page_gets_in(serve):
    process, address = serve()
    assert address.startswith("http://127.0.0.1:") and request(address, "")[0] == 200
    assert request(address, "files/start", {}, Origin=address.rsplit("/", 2)[0])[0] == 200
    assert [request(address, path)[0] for path in ("/", "/main.js", "/wrong/main.js")] == [403] * 3
    assert request(address, "", Host="elsewhere.example")[0] == 403
    assert request(address, "files/start", {}, Origin="http://elsewhere.example")[0] == 403
    assert request(address, "files/start", {}, **{"Content-Length": str(2**30)})[0] == 413
    assert request(address, "files/nonsense", {})[0] == request(address, "files/read", [])[0] == 400
    process.send_signal(signal.SIGINT)
    assert process.wait(10) == 0


def test_nothing_outside_the_folder_is_read_or_written(serve, write, tmp_path):
    outside = write("outside.dsep", "hidden -> node")
    write("study/m.dsep", "a -> b")
    (tmp_path / "study" / "link.dsep").symlink_to(outside)
    _, address = serve("study/m.dsep")
    for name in ("../outside.dsep", str(outside), "link.dsep"):
        replies = [
            request(address, "files/read", {"file": name}),
            request(address, "files/save", {"file": name, "text": "x", "revision": "", "writer": "page"}),
            request(address, "lanes/view/view?stream=1&number=1", {"text": f'load "{name}"'}),
            request(address, "lanes/panel/convert?stream=1&number=1", {"file": name}),
            request(address, "lanes/panel/check?stream=1&number=1", {"text": "a", "file": name}),
        ]
        assert all("folder" in reply["error"]["cause"] for _, reply in replies)
    assert request(address, "files/add?name=../new.dsep", "x")[0] == 400
    assert request(address, "shared/../../../pyproject.toml")[0] == 404
    assert outside.read_text() == "hidden -> node" and sorted(path.name for path in tmp_path.iterdir()) == [
        "outside.dsep",
        "study",
    ]


def test_a_save_never_replaces_what_its_sender_has_not_seen(serve, write, tmp_path):
    file = write("m.dsep", "a -> b\r\n")
    _, address = serve("m.dsep")
    revision = request(address, "files/read", {"file": "m.dsep"})[1]["revision"]
    first, second = (
        request(address, "files/save", {"file": "m.dsep", "text": text, "revision": revision, "writer": text})[1]
        for text in ("one\n", "two\n")
    )
    assert (first["copy"], second["copy"], second["text"]) == (None, "m-unsaved.dsep", "one\n")
    assert file.read_bytes() == b"one\r\n" and (tmp_path / "m-unsaved.dsep").read_text() == "two\n"


def test_a_page_that_missed_a_reply_does_not_clash_with_itself(serve, write):
    file = write("m.dsep", "a -> b")
    _, address = serve("m.dsep")
    revision = request(address, "files/read", {"file": "m.dsep"})[1]["revision"]

    def save(text):
        return request(address, "files/save", {"file": "m.dsep", "text": text, "revision": revision, "writer": "1"})[1]

    assert (save("one")["copy"], save("two")["copy"], file.read_text()) == (None, None, "two")
    file.write_text("theirs")
    assert (save("two")["copy"], save("three")["copy"], file.read_text()) == (None, "m-unsaved.dsep", "theirs")


def test_answers_follow_a_file_that_a_loaded_file_loads(serve, write):
    write("outer.dsep", 'load "sub/inner.dsep"')
    inner = write("sub/inner.dsep", "a -> b -> c")
    _, address = serve()
    question = (
        "lanes/answer/explain?stream=1&number=1",
        {"text": 'load "outer.dsep"', "x": ["a"], "y": ["c"], "given": []},
    )
    first, again = (request(address, *question)[1] for _ in range(2))
    assert (
        not first["separated"] and not request(address, "files/compare", {"stamps": again["stamps"]})[1]["hasChanged"]
    )
    inner.write_text("a -> b <- c;")
    assert request(address, "files/compare", {"stamps": again["stamps"]})[1]["hasChanged"]
    assert request(address, *question)[1]["separated"]


def test_a_request_that_was_overtaken_is_dropped(serve):
    _, address = serve()
    newer, older = (request(address, f"lanes/view/view?stream=1&number={n}", {"text": "a"})[1] for n in (2, 1))
    assert newer["nodes"] and older == {"cancelled": True}


def test_a_file_in_another_format_is_never_written(serve, write):
    file = write("m.dot", "digraph { a -> b } // mine")
    _, address = serve("m.dot")
    start = request(address, "files/start", {})[1]
    assert (start["file"], start["text"]) == ("m.dsep", "a -> b\n")
    assert request(address, "files/save", {"file": "m.dot", "text": "", "revision": "", "writer": "page"})[0] == 400
    assert request(address, "files/add?name=m.dot", "x")[1] == {"file": "m-2.dot"} and "mine" in file.read_text()


def test_a_newer_question_ends_an_endless_one(serve, write):
    write("endless.lp", ENDLESS)
    _, address = serve()

    def explain(text):
        return request(
            address, "lanes/answer/explain?stream=1&number=1", {"text": text, "x": ["a"], "y": ["b"], "given": []}
        )[1]

    with ThreadPoolExecutor() as threads:
        endless = threads.submit(explain, 'rules "endless.lp"; a; b')
        time.sleep(2)
        assert not endless.done() and request(address, "lanes/view/view?stream=1&number=1", {"text": "a"})[1]["nodes"]
        assert explain("a; b")["separated"] and endless.result() == {"cancelled": True}


def test_an_edit_keeps_an_edges_attributes_and_refuses_what_a_loaded_file_holds(serve, write):
    write("base.dsep", "p -> q; p [latent]")
    _, address = serve()

    def edit(text, **change):
        return request(address, "lanes/view/edit?stream=1&number=1", {"text": text, "change": change})[1]

    turned = edit("a -> b [beta=0.5]\n", disconnect=["a", "->", "b"], instead=["b", "->", "a"])
    assert turned["text"] == 'b -> a [beta="0.5"]\n'
    for change in (
        {"delete": "p"},
        {"disconnect": ["p", "->", "q"]},
        {"describe": "p", "attributes": {"latent": False}},
    ):
        assert "loads" in edit('load "base.dsep"', **change)["error"]["cause"]


def test_work_ends_when_its_page_has_gone(serve, write):
    write("endless.lp", ENDLESS)
    _, address = serve()
    url, question = urlsplit(address), {"x": ["a"], "y": ["b"], "given": []}
    gone = HTTPConnection(url.hostname, url.port)
    body = json.dumps(question | {"text": 'rules "endless.lp"; a; b'})
    gone.request("POST", f"{url.path}lanes/answer/explain?stream=old&number=1", body)
    time.sleep(1)
    gone.close()
    assert request(address, "lanes/answer/explain?stream=new&number=1", question | {"text": "a; b"})[1]["separated"]
