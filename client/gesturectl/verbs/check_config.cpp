#include "client/gesturectl/terminal/output.hpp"
#include "client/gesturectl/verb.hpp"
#include "daemon/engine/config/config.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>
#include <pwd.h>

namespace gestured::ctl {
namespace {

std::string config_as_json(const std::optional<std::string>& path, const Config& config) {
    Json json;
    if (path)
        json["file"] = *path;
    for (const SettingInfo& info : all_settings())
        json["gestures"][std::string(info.name)] = json_number(info.get(config.gestures));
    json["device_entries"] = config.devices.size();
    json["trusted_users"] = config.trusted_users;
    return json_text(json) + '\n';
}

std::string config_summary(const std::optional<std::string>& path, const Config& config) {
    if (!path)
        return fmt::format("There is no {}, so the defaults apply.\n", default_config_path);
    return fmt::format("{} is valid: {} device entr{}, {}.\n", printable(*path),
                       config.devices.size(), config.devices.size() == 1 ? "y" : "ies",
                       counted(config.trusted_users.size(), "trusted user"));
}

class CheckConfigVerb : public Verb {
public:
    Usage usage() override {
        return {"check-config",
                "Check the daemon's configuration file",
                {{"FILE", &path_, "By default /etc/gestured/config.json"},
                 {"--json", &json_, "Print the thresholds that result, as JSON"}},
                "gesturectl check-config && sudo systemctl reload gestured\n"
                "gesturectl check-config --json new.json | jq .gestures"};
    }

    int run(const Globals&) override {
        const std::optional<std::string> path = find_config(path_);
        const Config config = load_config(path);
        // Not an error: the account may come later, or from a directory that is out of reach.
        for (const std::string& user : config.trusted_users)
            if (!getpwnam(user.c_str()))
                note(fmt::format("trusted_users: there is no user {}", quote(user)));
        print(json_ ? config_as_json(path, config) : config_summary(path, config));
        return 0;
    }

private:
    std::optional<std::string> path_;
    bool json_ = false;
};

const Offered<CheckConfigVerb> check_config_verb;

} // namespace
} // namespace gestured::ctl
