"""A multi-file project under a full quota, and through a work file."""

import hashlib
import json

from pages.work import FILL_LOCAL_STORAGE, read_database_value

PROGRAM = """
    import ship
    print("speed", ship.speed, open("Café level.bin", "rb").read().hex())
"""
LEVEL = b"\xff\x00\r\n"


def create_project(lab, directory):
    (directory / "Café level.bin").write_bytes(LEVEL)
    lab.set_code(PROGRAM)
    lab.create_file("ship.py", "speed = 1")
    lab.add_files(directory / "Café level.bin")
    lab.wait_until(lambda: "Café level.bin" in lab.file_names)


def test_a_work_file_carries_a_project_to_an_empty_browser(lab, site_url, tmp_path):
    create_project(lab.open(f"{site_url}playground/"), tmp_path)
    lab.click("My work")
    work_file = lab.export_work()
    assert hashlib.sha256(LEVEL).hexdigest() in json.loads(work_file.read_bytes())["assets"]
    lab.clear_storage()

    assert lab.open_lab_list(site_url).import_work(work_file) == "Imported 1 playground project."
    lab.open(f"{site_url}playground/").wait_for_log("speed 1 ff000d0a")


def test_files_that_exceed_the_quota_outlive_their_tab(lab, site_url, tmp_path):
    driver = lab.open_lab_list(site_url).driver
    first_tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    try:
        create_project(lab.open(f"{site_url}playground/"), tmp_path)
        lab.run_script(FILL_LOCAL_STORAGE)
        lab.rename_file("ship.py", "rocket.py")
        lab.create_file("ship.py", "from rocket import speed\nspeed += 99")
        lab.wait_for_text("storage is full")
        lab.wait_until(lambda: "speed += 99" in str(read_database_value(lab, "/recovery")))
    finally:
        driver.close()
        driver.switch_to.window(first_tab)

    lab.open(f"{site_url}playground/").wait_until(lambda: "rocket.py" in lab.file_names)
    lab.run_code()
    lab.wait_for_log("speed 100 ff000d0a")
