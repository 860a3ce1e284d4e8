// The only file that uses Qt. It makes no QCoreApplication, which would switch printf to the
// user's locale and put decimal commas in the JSON.

#include "options.h"

#include "count.h"

#include <QCommandLineParser>

const char usage[] =
    "Usage: CudaConsole [add|fft|info] [--size N] [--batch N] [--device auto|gpu|cpu] [--json]\n"
    "\n"
    "  add         add two vectors of doubles, and check every element\n"
    "  fft         transform tones in noise, draw the spectrum, and check it\n"
    "  info        show the toolkit, driver, GPUs and architectures built in\n"
    "  no command  add, then fft\n"
    "\n"
    "  --size N    elements to add (2^20), or points in a transform (1024)\n"
    "  --batch N   transforms (1024, or fewer if they are long)\n"
    "  --device D  auto takes the GPU if one can run this program, else the CPU\n"
    "  --json      print one JSON object\n"
    "\n"
    "N is written 1048576, 1e6, 2^20 or 1M, where K, M, G and T are powers of 1024.\n"
    "Exit status: 0 verified; 1 failed or wrong; 2 bad usage or too large; 3 no usable GPU.\n";

// Finds a word among choices that are in the order of their enum.
static Status choose(int *index, const QString &word, const char *what, const QStringList &choices)
{
    *index = int(choices.indexOf(word.trimmed().toLower()));
    if (*index < 0)
        return failure(StatusBadArgument, "\"%s\" is not a %s. Choose from: %s.",
                       qUtf8Printable(word.left(60)), what, qUtf8Printable(choices.join(", ")));
    return success();
}

static Status readCount(size_t *count, const QCommandLineParser &parser, const char *option)
{
    if (!parser.isSet(option))
        return success();
    return parseCount(count, option, qUtf8Printable(parser.value(option).simplified()));
}

static Status readCommands(Options *options, QStringList words)
{
    if (words.isEmpty())
        words << "add"
              << "fft";
    for (int i = 0; i < words.size(); ++i) {
        int command = 0;
        TRY(choose(&command, words.at(i), "command", {"add", "fft", "info"}));
        options->wanted[command] = true;
    }
    return success();
}

Status parseOptions(Options *options, int argc, char **argv)
{
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromUtf8(argv[i]);

    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.addOption(QCommandLineOption("size", "", "N"));
    parser.addOption(QCommandLineOption("batch", "", "N"));
    parser.addOption(QCommandLineOption("device", "", "D", "auto"));
    parser.addOption(QCommandLineOption("json"));
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    if (!parser.parse(arguments))
        return failure(StatusBadArgument, "%s See --help.",
                       qUtf8Printable(parser.errorText().left(100)));

    *options = Options();
    options->json = parser.isSet("json");
    options->help = parser.isSet("help");
    TRY(readCommands(options, parser.positionalArguments()));
    TRY(readCount(&options->size, parser, "size"));
    TRY(readCount(&options->batch, parser, "batch"));

    int device = 0;
    TRY(choose(&device, parser.value("device"), "device", {"auto", "gpu", "cpu"}));
    options->device = DeviceChoice(device);
    return success();
}
