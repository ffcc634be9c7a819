"""`localStorage` and `document.cookie`, which a sandboxed iframe lacks natively."""


def test_items_are_text_and_enumerable_properties(harness):
    program = """
        storage = js.localStorage
        storage.clear()
        storage.setItem("lives", 3)
        storage.level = [1, 2]
        storage.setItem("gone", "")
        del storage.gone
        document.cookie = "hidden=1"
        print("RESULT", js.JSON.stringify(storage), storage.length, storage.key("1"), storage.lives)
    """
    assert harness.get_result(program) == '{"lives":"3","level":"[1, 2]"} 2 level 3'
    program = "print('RESULT', js.Object.entries(js.localStorage).to_py())"
    assert harness.get_result(program) == "[['lives', '3'], ['level', '[1, 2]']]"


def test_an_item_over_the_quota_is_rejected_and_the_old_value_is_kept(harness):
    program = """
        storage = js.sessionStorage
        storage.setItem("k", "😀" * 999_999)
        storage.setItem("k", "x" * 999_999)
        try:
            storage.setItem("k", "y" * 1_000_000)
        except OSError as error:
            print("RESULT", storage.k[0], error)
    """
    assert harness.get_result(program) == "x QuotaExceededError: storage holds 1,000,000 characters"


def test_cookies_are_replaced_expired_and_persisted_between_runs(harness):
    program = """
        for pair in document.cookie.split("; "):
            document.cookie = f"{pair}; max-age=0"
        for text in [
            "a=1", "b = x=y ; path=/", "a=2", "c=3", "c=; Expires=Thu, 01 Jan 1970 00:00:00 GMT",
            "d=4; max-age=60; expires=Thu, 01 Jan 1970 00:00:00 GMT", "e=" + "x" * 5000,
        ]:
            document.cookie = text
        js.localStorage.clear()
        print("RESULT", document.cookie)
    """
    assert harness.get_result(program) == "a=2; b=x=y; d=4"
    assert harness.get_result("print('RESULT next', document.cookie)") == "next a=2; b=x=y; d=4"
