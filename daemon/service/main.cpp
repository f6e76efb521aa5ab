#include "daemon/service/service.hpp"
#include "protocol/base/log.hpp"

#include <gestured/version.h>
#include <getopt.h>

#include <array>
#include <cstdio>
#include <exception>

namespace {

constexpr int usage_status = 2;

constexpr const char* help = R"(Usage: gestured [--config FILE] [--session] [--replay FILE [--loop]]

Recognise touchscreen gestures and publish them over D-Bus.

  --config FILE  Read FILE instead of /etc/gestured/config.json
  --session      Serve on the session bus, with no access control
  --replay FILE  Play an evemu recording instead of reading the hardware;
                 - takes a live one from standard input
  --loop         Play the recording over and over
  --version      Print the version
  -h, --help     Print this help

Examples:
  gestured --session --replay swipe.evemu --loop
  ssh kiosk evemu-record /dev/input/event0 | gestured --session --replay -
)";

int wrong_usage(const std::string& problem) {
    gestured::log_line(LOG_ERR, problem + "; see gestured --help");
    return usage_status;
}

} // namespace

int main(int argc, char** argv) {
    constexpr std::array<option, 7> options{{{"config", required_argument, nullptr, 'c'},
                                             {"session", no_argument, nullptr, 's'},
                                             {"replay", required_argument, nullptr, 'r'},
                                             {"loop", no_argument, nullptr, 'l'},
                                             {"version", no_argument, nullptr, 'v'},
                                             {"help", no_argument, nullptr, 'h'}}};
    try {
        gestured::Invocation invocation;
        for (int key = 0; (key = getopt_long(argc, argv, ":h", options.data(), nullptr)) != -1;) {
            switch (key) {
            case 'c': invocation.config = optarg; break;
            case 's': invocation.session = true; break;
            case 'r': invocation.replay = optarg; break;
            case 'l': invocation.loop = true; break;
            case 'v': std::puts("gestured " GESTURED_VERSION); return 0;
            case 'h': std::fputs(help, stdout); return 0;
            case ':': return wrong_usage(std::string(argv[optind - 1]) + " needs a file");
            default: return wrong_usage(std::string("unknown option ") + argv[optind - 1]);
            }
        }
        if (optind < argc)
            return wrong_usage(std::string("unexpected argument ") + argv[optind]);
        if (invocation.loop && invocation.replay.value_or("-") == "-")
            return wrong_usage("--loop needs --replay with a file");
        return gestured::serve(invocation);
    } catch (const std::exception& error) {
        gestured::log_line(LOG_ERR, error.what());
        return 1;
    }
}
