#pragma once

#include <termios.h>

#include <string>
#include <vector>

namespace gestured::ctl {

/// Takes over the terminal on standard output, and puts it back as it was.
class Terminal {
public:
    struct Size {
        int columns;
        int rows;
        friend bool operator==(Size, Size) = default;
    };

    /// Throws if standard output is no terminal.
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Size size() const;

    /// Sends only the lines that changed, which keeps it smooth over SSH.
    void show(std::vector<std::string> lines);

private:
    termios original_{};
    std::vector<std::string> shown_;
    Size shown_size_{};
};

} // namespace gestured::ctl
