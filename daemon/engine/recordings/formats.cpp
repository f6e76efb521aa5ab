#include "daemon/engine/recordings/formats.hpp"

namespace gestured {

RecordingReader reader_of_any_format(const std::string& name, std::optional<std::string> device,
                                     RecordingReader::Notes note) {
    RecordingFormats formats;
    formats.push_back(evemu_format());
    formats.push_back(evtest_format());
    formats.push_back(libinput_record_format(std::move(device)));
    return {name, std::move(formats), "a recording from evemu-record, libinput record or evtest",
            std::move(note)};
}

} // namespace gestured
