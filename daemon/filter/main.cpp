#include "daemon/filter/inheritance.hpp"
#include "daemon/filter/panels.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/log.hpp"

#include <gestured/version.h>
#include <getopt.h>
#include <pwd.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>

#include <csignal>

namespace gestured::filter {
namespace {

constexpr int usage_status = 2;
constexpr const char* usage = R"(Usage: gestured-filter [OPTIONS]

Keeps claimed gestures from the desktop. Turn it on with
  sudo systemctl enable --now gestured-filter

Options:
  --config FILE      Instead of /etc/gestured/config.json
  --uinput NODE      Instead of /dev/uinput
  --inherit SYSPATH  For udev: print the properties that a clone takes from its panel
  --version          Show the version
  -h, --help         Show this help

See gestured-filter(8) for more.
)";

std::optional<uid_t> daemon_user() {
    const passwd* user = getpwnam("gestured");
    return user ? std::optional(user->pw_uid) : std::nullopt;
}

int serve(const std::optional<std::string>& config_path, const std::string& uinput) {
    forbid_keys();
    // A panel's socket is for those who may read its node: the group that we run in.
    umask(S_IRWXO);
    std::signal(SIGPIPE, SIG_IGN);
    InputLoop loop;
    const auto stop = [&] { sd_event_exit(loop.get(), EXIT_SUCCESS); };
    const SignalWatch terminate(loop.get(), SIGTERM, stop);
    const SignalWatch interrupt(loop.get(), SIGINT, stop);

    Context context{loop, new_udev(), uinput, daemon_user()};
    std::optional<Panels> panels;
    const SignalWatch hang_up(loop.get(), SIGHUP, [&] {
        try {
            panels->configure(load_config(config_path));
            log_line(LOG_INFO, "Reloaded");
        } catch (const InvalidInput& error) {
            log_line(LOG_ERR, fmt::format("{}; keeping the old settings", error.what()));
        }
    });
    panels.emplace(context, load_config(config_path));

    check(sd_event_set_watchdog(loop.get(), true), "cannot start the watchdog");
    sd_notify(0, "READY=1");
    return loop.run();
}

int run(int argc, char** argv) {
    const std::array<option, 6> options{{{"config", required_argument, nullptr, 'c'},
                                         {"uinput", required_argument, nullptr, 'u'},
                                         {"inherit", required_argument, nullptr, 'i'},
                                         {"version", no_argument, nullptr, 'v'},
                                         {"help", no_argument, nullptr, 'h'},
                                         {}}};
    std::optional<std::string> config_path;
    std::string uinput = "/dev/uinput";
    for (int letter = 0; (letter = getopt_long(argc, argv, "h", options.data(), nullptr)) != -1;) {
        switch (letter) {
        case 'c': config_path = optarg; break;
        case 'u': uinput = optarg; break;
        case 'i': std::fputs(inherited_properties(optarg).c_str(), stdout); return EXIT_SUCCESS;
        case 'v': std::puts("gestured-filter " GESTURED_VERSION); return EXIT_SUCCESS;
        case 'h': std::fputs(usage, stdout); return EXIT_SUCCESS;
        default: return usage_status;
        }
    }
    if (optind == argc)
        return serve(config_path, uinput);
    log_line(LOG_ERR, "it takes only options; see 'gestured-filter --help'");
    return usage_status;
}

} // namespace
} // namespace gestured::filter

int main(int argc, char** argv) {
    try {
        return gestured::filter::run(argc, argv);
    } catch (const std::exception& error) {
        gestured::log_line(LOG_ERR, error.what());
        return EXIT_FAILURE;
    }
}
