#include "client/gesturectl/bindings/binding_check.hpp"
#include "client/gesturectl/bindings/binding_loop.hpp"
#include "client/gesturectl/bindings/bindings_file.hpp"
#include "client/gesturectl/bindings/consume.hpp"
#include "client/gesturectl/bindings/file_watch.hpp"
#include "client/gesturectl/bindings/launcher.hpp"
#include "client/gesturectl/bindings/manager_environment.hpp"
#include "client/gesturectl/bindings/shape_bindings.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <systemd/sd-daemon.h>

#include <csignal>

namespace gestured::ctl {
namespace {

struct BindArguments {
    std::optional<std::string> path;
    bool check = false;
    bool json = false;
    bool verbose = false;
    bool service = false;

    std::vector<std::string> paths() const {
        return path ? std::vector{*path} : default_bindings_paths();
    }
};

std::string_view access_needed(const Binding& binding) {
    return shortcut_coverage(binding) == Coverage::all && !claim_needs_positions(binding)
               ? "shortcuts"
               : "positions";
}

/// Returns whether there are any.
bool report_problems(const Bindings& bindings) {
    bool any = false;
    auto binding = bindings.list.begin();
    for (const std::vector<std::string>& problems : find_problems(bindings)) {
        for (const std::string& problem : problems)
            note(fmt::format("binding {}: {}", quote(binding->name), problem));
        any |= !problems.empty();
        ++binding;
    }
    return any;
}

std::string gesture_of(const Binding& binding) {
    return describe(binding.on) +
           (binding.repeat_mm ? fmt::format(", every {} mm", *binding.repeat_mm) : "") +
           (binding.is_final ? ", final" : "") + (binding.consume ? ", consumed" : "");
}

std::string binding_table(const Bindings& bindings) {
    Table table({"GESTURE", "NEEDS", "NAME"});
    for (const Binding& binding : bindings.list)
        table.add({gesture_of(binding), std::string(access_needed(binding)), binding.name});
    return table.text(Paint(stdout));
}

std::string binding_lines(const Bindings& bindings) {
    std::string lines;
    for (const Binding& binding : bindings.list)
        lines += json_text({{"name", binding.name},
                            {"type", bindable_name(binding.on.type)},
                            {"needs", access_needed(binding)},
                            {"gesture", gesture_of(binding)}}) +
                 '\n';
    return lines;
}

std::vector<std::string> with_shapes_files(const std::vector<std::string>& paths) {
    std::vector<std::string> all = paths;
    for (const std::string& path : paths)
        all.push_back(shapes_path_beside(path));
    return all;
}

class Bind : public BindingLoop {
public:
    Bind(const Globals& globals, const BindArguments& arguments)
        : BindingLoop(globals), paths_(arguments.paths()), verbose_(arguments.verbose) {
        if (arguments.service) {
            manager_.emplace(loop());
            wait_for_daemon();
        }
        try {
            read();
        } catch (const InvalidInput& error) {
            if (!arguments.service)
                throw;
            note(fmt::format("{}; waiting for the file to be saved", error.what()));
        }
    }

private:
    void on_subscribed() override {
        BindingLoop::on_subscribed();
        note(fmt::format("listening for {}", summary()));
        notify_ready();
    }

    void on_state_message(std::string_view message) override {
        note(message);
        // A start that waited for the daemon would time out, and hold up the login.
        notify_ready();
    }

    void on_fired(const Binding& binding, const Event& event) override {
        launcher_.launch(binding, event);
        if (verbose_)
            note(fmt::format("binding {} fired", quote(binding.name)));
        is_skipping_ = false;
    }

    void on_too_late(const Binding& /*binding*/, const Event& /*event*/) override {
        if (!std::exchange(is_skipping_, true))
            note("skipped gestures that were heard too late");
    }

    void on_restricted(const Binding& binding, Coverage coverage) override {
        note(fmt::format("binding {} {}; run '{}' and start bind again", quote(binding.name),
                         coverage == Coverage::none
                             ? "is off, since it needs touch positions"
                             : "fires only for shortcuts, though it allows other gestures too",
                         how_to_join()));
    }

    void on_turned(const ScreenOutput& output) override {
        note(fmt::format("following the output {}, with rotation {}", quote(output.name),
                         static_cast<int>(output.rotation)));
    }

    void update_environment() override {
        if (manager_)
            manager_->update();
    }

    /// The socket is unset, so that commands do not inherit it and later calls do nothing.
    static void notify_ready() { sd_notify(1, "READY=1"); }

    void read() {
        const std::string& path = choose_bindings_path(paths_);
        set_bindings(read_bindings_at(path));
        path_ = path;
        update_environment();
        report_problems(bindings());
    }

    void reread() {
        try {
            read();
            note(fmt::format("reread {}", summary()));
        } catch (const InvalidInput& error) {
            note(fmt::format("{}; the earlier bindings stay", error.what()));
        }
    }

    std::string summary() const {
        return fmt::format("{} from {}", counted(bindings().list.size(), "binding"), path_);
    }

    std::vector<std::string> paths_;
    std::string path_ = paths_.front();
    bool verbose_;
    bool is_skipping_ = false;
    std::optional<ManagerEnvironment> manager_;
    FileWatch file_{loop(), with_shapes_files(paths_), guarded([this] { reread(); })};
    Launcher launcher_{loop(), [this] { update_environment(); }};
    SignalWatch interrupted_{loop(), SIGINT, [this] { stop(0); }};
    SignalWatch terminated_{loop(), SIGTERM, [this] { stop(0); }};
};

class BindVerb : public Verb {
public:
    Usage usage() override {
        return {"bind",
                "Run commands on gestures",
                {{"FILE", &arguments_.path,
                  "The bindings; by default ~/.config/gestured/bindings.json"},
                 {"--check", &arguments_.check, "Only check the file and list its bindings"},
                 {"--json", &arguments_.json, "With --check, print one JSON object a line"},
                 {"--verbose", &arguments_.verbose, "Name each binding as it fires"},
                 {"--service", &arguments_.service,
                  "For units: never give up, and follow systemd's environment"}},
                "gesturectl bind --check\n"
                "gesturectl bind --verbose kiosk.json\n"
                "systemctl --user enable --now gestured-bind"};
    }

    int run(const Globals& globals) override {
        if (arguments_.json && !arguments_.check)
            throw UsageError("--json needs --check");
        if (!arguments_.check)
            return Bind(globals, arguments_).run();
        const Bindings bindings = read_bindings_at(choose_bindings_path(arguments_.paths()));
        print(arguments_.json ? binding_lines(bindings) : binding_table(bindings));
        flush_output();
        return report_problems(bindings) ? EXIT_FAILURE : EXIT_SUCCESS;
    }

private:
    BindArguments arguments_;
};

const Offered<BindVerb> bind_verb;

} // namespace
} // namespace gestured::ctl
