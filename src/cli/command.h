/* The subcommands of `tierparity`, and how they report an error. */
#ifndef TPI_CLI_COMMAND_H
#define TPI_CLI_COMMAND_H

enum {
    TPI_EXIT_FAILED = 1, /* a test failed */
    TPI_EXIT_ERROR = 2,  /* the command could not do what was asked */
};

/* Each takes its own name as argv[0], and returns the exit status. */
int tpi_command_tiers(int argc, char *argv[]);
int tpi_command_each(int argc, char *argv[]);
int tpi_command_run(int argc, char *argv[]);
int tpi_command_list(int argc, char *argv[]);
int tpi_command_matrix(int argc, char *argv[]);
int tpi_command_merge(int argc, char *argv[]);

/* Prints a line on standard error and returns TPI_EXIT_ERROR. */
__attribute__((format(printf, 1, 2))) int tpi_complain(const char *format, ...);

/* Answers an option that getopt_long did not leave to the subcommand: --help, or a bad one. */
int tpi_answer_option(int option, char *const argv[]);

#endif
