import textwrap

from bee_web.cli import serve_game
from tests.e2e import test_changing_images as images
from tests.e2e import test_effects as effects
from tests.e2e.game_page import write_game
from tests.e2e.picture_stage import SOURCE, Stage, sheet


class DriverStage(Stage):
    """The same stage, through Selenium."""

    def __init__(self, driver):
        self._driver, self.page = driver, self
        self._game = driver.find_element("tag name", "bee-game")
        wait = "arguments[0].ready.then(() => 'ready', String).then(arguments[1])"
        assert driver.execute_async_script(wait, self._game) == "ready"

    def _run(self, script, *arguments):
        return self._driver.execute_script(f"return arguments[0].{script}", self._game, *arguments)

    def evaluate(self, code):
        return self._run("evaluate(arguments[1])", textwrap.dedent(code))

    def step(self, frames=1):
        self._run("step(arguments[1])", frames)

    def data_url(self):
        return self._run("shadowRoot.querySelector('canvas').toDataURL()")


def test_light_and_effects_give_the_same_pixels_as_in_chromium(driver, tmp_path):
    folder = write_game(tmp_path, SOURCE, {"sheet.png": sheet()})
    with serve_game(folder, paused=True) as server:
        driver.get(server.url)
        stage = DriverStage(driver)
        images.test_a_sprite_shows_each_change_of_its_surface(stage)
        images.test_what_python_reads_follows_each_kind_of_painting(stage)
        images.test_a_trail_that_bends_fades_by_age_however_far_it_turns(stage, degrees=50)
        images.test_a_flash_ends_by_itself_and_keeps_the_tint(stage)
        images.test_stamps_of_images_and_entities(stage)
        images.test_a_repeating_sprite_is_its_frame_side_by_side(stage, pixel_art=True)
        effects.test_lights_add_to_the_ambient_and_spare_the_screen(stage)
        effects.test_solids_and_solid_tiles_cast_shadows(stage)
        effects.test_children_and_hooks_share_their_parents_effects(stage)
        effects.test_a_blur_is_gaussian_up_to_the_edge_of_the_view(stage, radius=9)
        effects.test_a_layers_effects_leave_the_other_layers_alone(stage)
        effects.test_each_camera_has_its_own_effects(stage)
        effects.test_pixelate_and_mask(stage)
        effects.test_a_shader_gets_its_picture_and_uniforms(stage)
