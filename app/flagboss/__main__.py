from flagboss.cli.main import main

raise SystemExit(main())
