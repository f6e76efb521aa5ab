#include "client/gesturectl/bindings/binding_loop.hpp"
#include "client/gesturectl/bindings/bindings_file.hpp"
#include "client/gesturectl/bindings/file_watch.hpp"
#include "client/gesturectl/bindings/launcher.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <systemd/sd-daemon.h>

#include <csignal>

namespace gestured::ctl {
namespace {

std::string default_bindings_path() {
    if (const char* folder = std::getenv("XDG_CONFIG_HOME"); folder && *folder == '/')
        return fmt::format("{}/gestured/bindings.json", folder);
    if (const char* home = std::getenv("HOME"))
        return fmt::format("{}/.config/gestured/bindings.json", home);
    throw InvalidInput("HOME is not set; name the bindings file");
}

Bindings read_bindings_at(const std::string& path) {
    if (path != "-" && access(path.c_str(), F_OK) != 0 && errno == ENOENT)
        throw InvalidInput(
            "{} does not exist; 'man gestured-bindings.json' shows what to put there", path);
    return read_bindings(JsonFile::read(path));
}

std::string_view access_needed(const Binding& binding) {
    return shortcut_coverage(binding) == Coverage::all ? "shortcuts" : "positions";
}

std::string binding_table(const Bindings& bindings) {
    Table table({"TYPE", "NEEDS", "NAME"});
    for (const Binding& binding : bindings.list)
        table.add({std::string(name_of(binding.on.type)), std::string(access_needed(binding)),
                   binding.name});
    return table.text(Paint(stdout));
}

std::string binding_lines(const Bindings& bindings) {
    std::string lines;
    for (const Binding& binding : bindings.list)
        lines += json_text({{"name", binding.name},
                            {"type", name_of(binding.on.type)},
                            {"needs", access_needed(binding)}}) +
                 '\n';
    return lines;
}

class Bind : public BindingLoop {
public:
    Bind(const Globals& globals, const std::string& path, bool verbose)
        : BindingLoop(globals), path_(path), verbose_(verbose),
          file_(loop(), path, guarded([this] { reread(); })) {
        set_bindings(read_bindings_at(path_));
    }

private:
    void on_subscribed() override {
        note(fmt::format("listening for {}", summary()));
        // The socket is unset, so that commands do not inherit it.
        sd_notify(1, "READY=1");
    }

    void on_fired(const Binding& binding, const Event& event) override {
        launcher_.launch(binding, event);
        if (verbose_)
            note(fmt::format("binding {} fired", quote(binding.name)));
    }

    void on_restricted(const Binding& binding, Coverage coverage) override {
        note(fmt::format("binding {} {}; run '{}' and start bind again", quote(binding.name),
                         coverage == Coverage::none
                             ? "is off, since it needs touch positions"
                             : "fires only for shortcuts, since it allows fewer fingers too",
                         how_to_join()));
    }

    void reread() {
        try {
            set_bindings(read_bindings_at(path_));
            note(fmt::format("reread {}", summary()));
        } catch (const InvalidInput& error) {
            note(fmt::format("{}; the earlier bindings stay", error.what()));
        }
    }

    std::string summary() const {
        return fmt::format("{} from {}", counted(bindings().list.size(), "binding"), path_);
    }

    std::string path_;
    bool verbose_;
    FileWatch file_;
    Launcher launcher_{loop()};
    SignalWatch interrupted_{loop(), SIGINT, [this] { stop(0); }};
    SignalWatch terminated_{loop(), SIGTERM, [this] { stop(0); }};
};

class BindVerb : public Verb {
public:
    Usage usage() override {
        return {"bind",
                "Run commands on gestures",
                {{"FILE", &path_, "The bindings; by default ~/.config/gestured/bindings.json"},
                 {"--check", &check_, "Only check the file and list its bindings"},
                 {"--json", &json_, "With --check, print one JSON object a line"},
                 {"--verbose", &verbose_, "Name each binding as it fires"}},
                "gesturectl bind --check\n"
                "gesturectl bind --verbose kiosk.json\n"
                "systemctl --user enable --now gestured-bind"};
    }

    int run(const Globals& globals) override {
        if (json_ && !check_)
            throw UsageError("--json needs --check");
        const std::string path = path_ ? *path_ : default_bindings_path();
        if (!check_)
            return Bind(globals, path, verbose_).run();
        const Bindings bindings = read_bindings_at(path);
        print(json_ ? binding_lines(bindings) : binding_table(bindings));
        return 0;
    }

private:
    std::optional<std::string> path_;
    bool check_ = false;
    bool json_ = false;
    bool verbose_ = false;
};

const Offered<BindVerb> bind_verb;

} // namespace
} // namespace gestured::ctl
