import json

SOURCE = """
    import bee_web as bee
    game = bee.Engine(200, 100)
    saves, problems = game.saves, []
    saves.on_problem = lambda problem: problems.append(problem.kind)
    game.run()
"""
FILES = {"pyproject.toml": '[tool.bee-web]\nid = "quest"'}
KEY = "bee-web:save:quest"


def test_saves_outlive_a_crash_and_a_new_address_and_a_full_store_is_reported(open_game):
    game = open_game(SOURCE, FILES)
    game.evaluate("""
        def crash():
            saves["bag"] = ["épée"]
            saves["bag"].append(2)
            raise RuntimeError("crash")
        game.after(0, crash)
    """)
    assert game.wait_for_error()["message"] == "crash"
    stored = game.page.evaluate("key => localStorage[key]", KEY)
    assert json.loads(stored) == {"version": 1, "values": {"bag": ["épée", 2]}}

    game.evaluate("import heapq; heapq.heappush(saves.setdefault('heap', []), 5); None")
    game.evaluate("heapq.heappush(saves['heap'], 3)")  # No frame runs now to notice this.

    game.server.site = {f"v2/{path}": content for path, content in game.server.site.items()}
    game.page.goto(f"{game.server.url}v2/index.html")
    game.wait_until_ready()
    assert game.evaluate("dict(saves)") == {"bag": ["épée", 2], "heap": [3, 5]}
    stored = game.page.evaluate("key => localStorage[key]", KEY)

    game.evaluate("saves['big'] = 'x' * 12_000_000")
    game.wait_for("problems == ['full']")
    assert game.page.evaluate("key => localStorage[key]", KEY) == stored
    game.evaluate("del saves['big']")
    game.wait_for("saves.problem is None")

    game.page.evaluate("""() => Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); } })""")
    game.evaluate("saves['best'] = 3")
    game.wait_for("problems == ['full', 'blocked'] and saves['best'] == 3")


def test_a_large_save_from_before_the_game_had_an_id_opens_and_is_kept(open_game):
    settings = FILES["pyproject.toml"] + '\nformer-ids = ["game"]'
    earlier = {"version": 1, "values": {"rows": [{"hp": 9}] * 2000}}
    game = open_game(
        SOURCE,
        {"pyproject.toml": settings},
        init_script=f"""
            localStorage["bee-web:save:game"] ??= JSON.stringify({json.dumps(earlier)});
            const persist = navigator.storage.persist.bind(navigator.storage);
            navigator.storage.persist = () => (window.persisted = persist());
        """,
    )
    for row in range(3):
        assert game.evaluate(f"saves['rows'][{row}]['hp'] = {row}; saves.flush()")
    stored = game.page.evaluate("({...localStorage})")
    assert json.loads(stored["bee-web:save:game"]) == earlier
    assert len(json.loads(stored["bee-web:changes:1:quest"])["changes"]) == 2
    assert game.page.evaluate("window.persisted") in (True, False)

    game.page.reload()
    game.wait_until_ready()
    assert game.evaluate("[row['hp'] for row in saves['rows'][:4]]") == [0, 1, 2, 9]
    assert game.evaluate(
        "saves['rows'] = saves['rows'][:2]; saves['a'] = 'a' * 9000; saves.flush()"
    )
    assert game.page.evaluate("Object.keys(localStorage).sort()") == ["bee-web:save:game", KEY]
