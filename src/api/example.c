/* example.c - prints the creation code of each contract in a compiler's output.
 *
 *   cc -o example example.c $(pkg-config --cflags --libs evmspill)
 *   ./example output.json */
#include <evmspill.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns NULL if the file cannot be read. */
static char *read_whole(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    char *text = NULL;

    if (file == NULL)
        return NULL;
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length >= 0 && fseek(file, 0, SEEK_SET) == 0)
        text = malloc((size_t)length + 1);
    if (text != NULL)
        *size = fread(text, 1, (size_t)length, file);
    (void)fclose(file);
    return text;
}

static enum evmspill_status print_code(struct evmspill *compiler, const char *path,
                                       const char *text, size_t size)
{
    enum evmspill_status status = evmspill_set_option(compiler, "runs", "1000");

    if (status == EVMSPILL_OK)
        status = evmspill_compile(compiler, path, text, size, 0);
    for (size_t i = 0; status == EVMSPILL_OK && evmspill_contract(compiler, i) != NULL; i++) {
        const char *contract = evmspill_contract(compiler, i);
        const char *hex = NULL;

        status = evmspill_output(compiler, EVMSPILL_BIN, contract, &hex);
        if (status == EVMSPILL_OK)
            (void)printf("%s %s", contract, hex);
    }
    for (size_t i = 0; evmspill_warning(compiler, i) != NULL; i++)
        (void)fprintf(stderr, "warning: %s\n", evmspill_warning(compiler, i));
    return status;
}

int main(int argc, char **argv)
{
    size_t size = 0;
    char *text = argc == 2 ? read_whole(argv[1], &size) : NULL;
    struct evmspill *compiler = evmspill_new();
    int exit_status = EXIT_FAILURE;

    if (text == NULL || compiler == NULL)
        (void)fputs("usage: example READABLE-FILE\n", stderr);
    else if (print_code(compiler, argv[1], text, size) != EVMSPILL_OK)
        (void)fprintf(stderr, "error: %s\n", evmspill_error(compiler));
    else if (fflush(stdout) == 0)
        exit_status = EXIT_SUCCESS;
    evmspill_free(compiler);
    free(text);
    return exit_status;
}
