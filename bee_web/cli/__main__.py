"""``python -m bee_web.cli``, for where ``bee-web`` is not on the PATH."""

from bee_web.cli import main

raise SystemExit(main())
