"""What the frozen program runs: the whole `fortyfold` command."""

from multiprocessing import freeze_support

from fortyfold_cli import main

if __name__ == "__main__":
    freeze_support()  # `survey` starts this same program as its workers
    main()
