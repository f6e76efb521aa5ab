#include "client/gesturectl/terminal/terminal.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <utility>

namespace gestured::ctl {
namespace {

/// The alternate screen, with no cursor and no wrapping.
constexpr const char* take_over = "\033[?1049h\033[?25l\033[?7l";
constexpr const char* give_back = "\033[?7h\033[?25h\033[?1049l";
constexpr const char* clear_screen = "\033[2J";
/// Serial consoles report no size.
constexpr Terminal::Size usual_size{80, 24};

} // namespace

Terminal::Terminal() {
    if (tcgetattr(STDOUT_FILENO, &original_) != 0)
        throw InvalidInput(
            "view needs a terminal; use 'ssh -t', or 'gesturectl monitor --touches'");
    termios keys = original_;
    keys.c_lflag &= ~(ICANON | ECHO);
    // Ctrl-Z would leave the shell on our screen.
    keys.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDOUT_FILENO, TCSANOW, &keys);
    print(take_over);
}

Terminal::~Terminal() {
    std::fputs(give_back, stdout);
    std::fflush(stdout);
    tcsetattr(STDOUT_FILENO, TCSAFLUSH, &original_);
}

Terminal::Size Terminal::size() const {
    winsize window{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return window.ws_col > 0 && window.ws_row > 0 ? Size{window.ws_col, window.ws_row} : usual_size;
}

void Terminal::show(std::vector<std::string> lines) {
    std::string changes;
    if (const Size now = size(); std::exchange(shown_size_, now) != now) {
        changes = clear_screen;
        shown_.clear();
    }
    lines.resize(std::max(lines.size(), shown_.size()));
    shown_.resize(lines.size());
    for (std::size_t row = 0; row < lines.size(); ++row)
        if (lines[row] != shown_[row])
            changes += fmt::format("\033[{};1H\033[K{}", row + 1, lines[row]);
    shown_ = std::move(lines);
    print(changes);
    flush_output();
}

} // namespace gestured::ctl
