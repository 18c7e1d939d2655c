from fleetdesk.cli import main

raise SystemExit(main())
