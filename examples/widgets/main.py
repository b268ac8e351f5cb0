"""A settings screen with every widget. Use the mouse, a finger, or Tab and the arrow keys."""

import random

import bee_web as bee

NAMES = ["Bumble", "Clover", "Nectar", "Pollen", "Waggle"]
ACCENTS = {"Honey": "#ffc43d", "Mint": "#5fe0b0", "Rose": "#ff8fb1"}
LANGUAGES = ["English", "Deutsch", "Español", "Français", "Italiano", "Polski", "Suomi", "Türkçe"]


def heading(text):
    return bee.Label(text.upper(), font_size=13, bold=True, color="#9a9fba")


def card(*children):
    return bee.Column(*children, framed=True, align="stretch", width=280, height=410)


class Badge(bee.Circle):
    """Any entity can be dragged. Let go anywhere but on the frame, it goes back to its row."""

    draggable = True
    radius = 16
    outline = "#f2f3f8"
    outline_width = 2


class Settings(bee.Scene):
    def on_enter(self):
        self.engine.ui.theme = bee.Theme()
        self.status = bee.Label("", color="#9a9fba", live=True, pin="bottom-left", margin=(28, 36))
        self.add(bee.Label("Settings", font_size=34, bold=True, pin="top-left", margin=(28, 26)))
        self.add(bee.Row(self.player(), self.sound(), self.display(), pin="center"))
        self.add(self.status)
        reset = bee.Button("Reset", secondary=True, on_click=self.ask_to_reset)
        save = bee.Button("Save", on_click=self.save)
        self.add(bee.Row(reset, save, pin="bottom-right", margin=(28, 24)))

    def player(self):
        self.nickname = bee.TextInput(
            placeholder="Your name", label="Name", max_length=16, grow=1, on_change=self.rename
        )
        die = bee.Button(image="die.png", label="Random name", on_click=self.roll_name)
        self.title = bee.Label("Nobody yet", bold=True)
        self.badge = bee.Circle(radius=16, color="#353a52")
        frame = bee.Panel(image="frame.png", insets=16, height=76, name="frame", on_drop=self.wear)
        frame.add_child(bee.Row(self.badge, self.title, pin="center"))
        colors = ["#ff6b6b", "#ffc43d", "#5fe0b0", "#7fd0ff", "#c49bff"]
        self.difficulty = bee.RadioButton("Easy", checked=True)
        return card(
            heading("Player"),
            bee.Row(self.nickname, die, spacing=8),
            frame,
            bee.Row(*(Badge(color=color) for color in colors), justify="space-between"),
            bee.Label("Drag a badge onto the frame.", font_size=14, color="#9a9fba"),
            heading("Difficulty"),
            bee.Column(
                self.difficulty,
                bee.RadioButton("Normal"),
                bee.RadioButton("Hard"),
                align="start",
                spacing=2,
            ),
        )

    def sound(self):
        self.percent = bee.Label("70%", width=48, align="right")
        self.meter = bee.ProgressBar(range=(0, 100), value=70, label="Level")
        self.volume = bee.Slider(
            range=(0, 100), step=5, value=70, label="Volume", grow=1, on_change=self.set_volume
        )
        bands = [
            bee.Column(
                bee.Slider(
                    range=(-6, 6), step=1, value=gain, vertical=True, height=140, label=name
                ),
                bee.Label(name, font_size=14),
                spacing=6,
            )
            for name, gain in (("Bass", 3), ("Low", 1), ("Mid", -2), ("Treble", 2))
        ]
        self.mixer = bee.Column(
            bee.Row(self.volume, self.percent),
            self.meter,
            heading("Equaliser"),
            bee.Row(*bands, justify="space-between", padding=(8, 0)),
            align="stretch",
            spacing=18,
        )
        switch = bee.CheckBox("Play sound", checked=True, on_change=self.switch_sound)
        return card(heading("Sound"), switch, self.mixer)

    def display(self):
        accents = [
            bee.RadioButton(
                name, value=color, checked=name == "Honey", font_size=15, on_change=self.recolor
            )
            for name, color in ACCENTS.items()
        ]
        languages = [bee.RadioButton(name, checked=name == "English") for name in LANGUAGES]
        self.language = languages[0]
        return card(
            heading("Display"),
            bee.CheckBox("Screen shake", checked=True),
            bee.CheckBox("Ray tracing", enabled=False),
            bee.Row(*accents, justify="space-between", spacing=4),
            heading("Language"),
            bee.ScrollView(*languages, color="#1d2033", spacing=4, grow=1, label="Language"),
        )

    def rename(self, name):
        self.title.text = name or "Nobody yet"

    def roll_name(self):
        self.nickname.text = random.choice(NAMES)
        self.rename(self.nickname.text)

    def wear(self, badge):
        self.badge.color = badge.color

    def switch_sound(self, on):
        self.mixer.enabled = on

    def set_volume(self, value):
        self.percent.text = f"{value}%"
        self.meter.value = value

    def recolor(self, color):
        self.engine.ui.theme.accent = color

    def save(self):
        chosen = [self.difficulty.selected.text, self.language.selected.text, self.percent.text]
        self.status.text = f"Saved: {self.title.text}, {', '.join(chosen)}"

    async def ask_to_reset(self):
        question = bee.Dialog(
            "Everything goes back to how it began.",
            title="Reset the settings?",
            buttons=["Keep them", "Reset all"],
        )
        if await self.add(question) == "Reset all":
            self.engine.scenes.switch(Settings())


game = bee.Engine(920, 600)
game.scenes.switch(Settings())
game.run()
