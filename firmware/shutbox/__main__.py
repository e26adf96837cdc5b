from shutbox.cli import main

main(prog_name="shutbox")
