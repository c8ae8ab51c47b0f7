from pierule._cli import main

raise SystemExit(main())
