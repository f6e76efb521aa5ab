#include "protocol/model/names.hpp"

namespace gestured {

std::string_view to_string(Type type) {
    return name_of(type);
}

std::string_view to_string(Phase phase) {
    return name_of(phase);
}

std::string_view to_string(Direction direction) {
    return name_of(direction);
}

std::string_view to_string(Edge edge) {
    return name_of(edge);
}

std::string_view explain(Suspension reason) {
    switch (reason) {
    case Suspension::none: break;
    case Suspension::inactive:
        return "the screen is not this user's; log in on it or switch to that session, or list this user under "
               "trusted_users in /etc/gestured/config.json";
    case Suspension::locked: return "the session is locked; unlock it";
    case Suspension::no_logind:
        return "logind cannot say whose the screen is; run 'sudo systemctl start systemd-logind', "
               "or list this user under trusted_users in /etc/gestured/config.json";
    case Suspension::not_member:
        return "this user may no longer hear touch positions; run "
               "'sudo usermod -aG gestures $USER && sudo systemctl reload gestured'";
    case Suspension::unknown: return "gestured holds touches back; run 'gesturectl status'";
    }
    return "not suspended";
}

} // namespace gestured
