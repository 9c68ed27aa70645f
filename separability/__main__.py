from separability.cli import main

main()
