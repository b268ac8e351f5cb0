"""The playground's Python. None of it is sent to a game's players.

``site``, ``catalog`` and ``api_index`` build the page's files under CPython. ``sandbox`` runs in
the page's frame, beside the learner's game.
"""
