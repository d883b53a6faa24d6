from tournaments.cli import main

main(prog_name="spit")
