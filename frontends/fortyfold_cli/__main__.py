from fortyfold_cli import main

if __name__ == "__main__":
    main(prog_name="fortyfold")
