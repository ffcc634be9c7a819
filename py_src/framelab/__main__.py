from framelab.cli import main

main()
