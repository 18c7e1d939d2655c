"""Where the self-contained application starts."""

from fleetdesk.cli import main

raise SystemExit(main())
