from kakuro_cp.cli import main

if __name__ == "__main__":
    main(prog_name="kakuro-cp")
