# libinput record
version: 1
ndevices: 1
libinput:
  version: "1.22.1"
  git: "unknown"
system:
  os: "debian:12"
  kernel: "6.1.0-50-amd64"
  dmi: "dmi:bvnSeaBIOS:bvr1.16.2-debian-1.16.2-1:bd04/01/2014:br0.0:svnQEMU:pnStandardPC(Q35+ICH9,2009):pvrpc-q35-7.2:cvnQEMU:ct1:cvrpc-q35-7.2:sku:"
devices:
- node: /dev/input/event4
  evdev:
    name: "Sample "Panel" #1"
    id: [3, 4660, 22136, 1]
    codes:
      0: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
      1: [330]
      3: [0, 1, 47, 53, 54, 55, 57]
    absinfo:
      0: [0, 2999, 0, 0, 10]
      1: [0, 1999, 0, 0, 10]
      47: [0, 9, 0, 0, 0]
      53: [0, 2999, 0, 0, 10]
      54: [0, 1999, 0, 0, 10]
      55: [0, 2, 0, 0, 0]
      57: [0, 65535, 0, 0, 0]
    properties: [1]
  udev:
    properties:
    - ID_INPUT=1
    - ID_INPUT_HEIGHT_MM=199
    - ID_INPUT_TOUCHSCREEN=1
    - ID_INPUT_WIDTH_MM=299
  quirks:
  libinput:
    size: [300, 200]
    capabilities: [touch]
  events:
  - libinput:
    - {type: DEVICE_ADDED, seat: seat0, logical_seat: default}
  - evdev:
    - [  0,      0,   3,  47,       0]
    - [  0,      0,   3,  57,       1]
    - [  0,      0,   3,  53,     600]
    - [  0,      0,   3,  54,     500]
    - [  0,      0,   1, 330,       1]
    - [  0,      0,   0,   0,       0]
    libinput:
    - {time: 0.000000, type: TOUCH_DOWN, slot: 0, seat_slot: 0, point: [ 60.00,  50.00], transformed: [ 20.00,  25.00]}
    - {time: 0.000000, type: TOUCH_FRAME}
  - evdev:
    - [  0,  62858,   3,  57,      -1]
    - [  0,  62858,   1, 330,       0]
    - [  0,  62858,   0,   0,       0]
    libinput:
    - {time: 0.062858, type: TOUCH_UP, slot: 0, seat_slot: 0}
    - {time: 0.062858, type: TOUCH_FRAME}
  - evdev:
    - [  0, 463551,   3,  57,       2]
    - [  0, 463551,   3,  53,    1900]
    - [  0, 463551,   3,  54,    1000]
