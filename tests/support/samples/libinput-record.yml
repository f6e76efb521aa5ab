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
    # Name: Sample "Panel" #1
    # ID: bus 0x3 vendor 0x1234 product 0x5678 version 0x1
    # Size in mm: 299x199
    # Supported Events:
    # Event type 0 (EV_SYN)
    # Event type 1 (EV_KEY)
    #   Event code 330 (BTN_TOUCH)
    # Event type 3 (EV_ABS)
    #   Event code 0 (ABS_X)
    #       Value           0
    #       Min             0
    #       Max          2999
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 1 (ABS_Y)
    #       Value           0
    #       Min             0
    #       Max          1999
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 47 (ABS_MT_SLOT)
    #       Value           1
    #       Min             0
    #       Max             9
    #       Fuzz            0
    #       Flat            0
    #       Resolution      0
    #   Event code 53 (ABS_MT_POSITION_X)
    #       Value           0
    #       Min             0
    #       Max          2999
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 54 (ABS_MT_POSITION_Y)
    #       Value           0
    #       Min             0
    #       Max          1999
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 55 (ABS_MT_TOOL_TYPE)
    #       Value           0
    #       Min             0
    #       Max             2
    #       Fuzz            0
    #       Flat            0
    #       Resolution      0
    #   Event code 57 (ABS_MT_TRACKING_ID)
    #       Value           0
    #       Min             0
    #       Max         65535
    #       Fuzz            0
    #       Flat            0
    #       Resolution      0
    # Properties:
    #    Property 1 (INPUT_PROP_DIRECT)
    name: "Sample "Panel" #1"
    id: [3, 4660, 22136, 1]
    codes:
      0: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] # EV_SYN
      1: [330] # EV_KEY
      3: [0, 1, 47, 53, 54, 55, 57] # EV_ABS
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
  # Current time is 14:29:51
  - libinput:
    - {type: DEVICE_ADDED, seat: seat0, logical_seat: default}
  - evdev:
    - [  0,      0,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0,      0,   3,  57,       1] # EV_ABS / ABS_MT_TRACKING_ID        1
    - [  0,      0,   3,  53,     600] # EV_ABS / ABS_MT_POSITION_X       600 (-700)
    - [  0,      0,   3,  54,     500] # EV_ABS / ABS_MT_POSITION_Y       500 (-500)
    - [  0,      0,   1, 330,       1] # EV_KEY / BTN_TOUCH                 1
    - [  0,      0,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +0ms
    libinput:
    - {time: 0.000000, type: TOUCH_DOWN, slot: 0, seat_slot: 0, point: [ 60.00,  50.00], transformed: [ 20.00,  25.00]}
    - {time: 0.000000, type: TOUCH_FRAME}
  - evdev:
    - [  0,  62858,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  0,  62858,   1, 330,       0] # EV_KEY / BTN_TOUCH                 0
    - [  0,  62858,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +62ms
                                       # Touch device in neutral state
    libinput:
    - {time: 0.062858, type: TOUCH_UP, slot: 0, seat_slot: 0}
    - {time: 0.062858, type: TOUCH_FRAME}
  - evdev:
    - [  0, 463551,   3,  57,       2] # EV_ABS / ABS_MT_TRACKING_ID        2
    - [  0, 463551,   3,  53,    1900] # EV_ABS / ABS_MT_POSITION_X      1900 (+1300)
    - [  0, 463551,   3,  54,    1000] # EV_ABS / ABS_MT_POSITION_Y      1000 (+500)
    - [  0, 463551,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 463551,   3,  57,       3] # EV_ABS / ABS_MT_TRACKING_ID        3
    - [  0, 463551,   3,  53,    2100] # EV_ABS / ABS_MT_POSITION_X      2100 (+600)
    - [  0, 463551,   1, 330,       1] # EV_KEY / BTN_TOUCH                 1
    - [  0, 463551,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +401ms
    libinput:
    - {time: 0.463551, type: TOUCH_DOWN, slot: 0, seat_slot: 0, point: [190.00, 100.00], transformed: [ 63.33,  50.00]}
    - {time: 0.463551, type: TOUCH_DOWN, slot: 1, seat_slot: 1, point: [210.00, 100.00], transformed: [ 70.00,  50.00]}
    - {time: 0.463551, type: TOUCH_FRAME}
  - evdev:
    - [  0, 494117,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 494117,   3,  53,    1780] # EV_ABS / ABS_MT_POSITION_X      1780 (-120)
    - [  0, 494117,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 494117,   3,  53,    1980] # EV_ABS / ABS_MT_POSITION_X      1980 (-120)
    - [  0, 494117,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +31ms
    libinput:
    - {time: 0.494117, type: TOUCH_MOTION, slot: 0, seat_slot: 0, point: [178.00, 100.00], transformed: [ 59.33,  50.00]}
    - {time: 0.494117, type: TOUCH_MOTION, slot: 1, seat_slot: 1, point: [198.00, 100.00], transformed: [ 66.00,  50.00]}
    - {time: 0.494117, type: TOUCH_FRAME}
  - evdev:
    - [  0, 524462,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 524462,   3,  53,    1660] # EV_ABS / ABS_MT_POSITION_X      1660 (-120)
    - [  0, 524462,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 524462,   3,  53,    1860] # EV_ABS / ABS_MT_POSITION_X      1860 (-120)
    - [  0, 524462,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
    libinput:
    - {time: 0.524462, type: TOUCH_MOTION, slot: 0, seat_slot: 0, point: [166.00, 100.00], transformed: [ 55.33,  50.00]}
    - {time: 0.524462, type: TOUCH_MOTION, slot: 1, seat_slot: 1, point: [186.00, 100.00], transformed: [ 62.00,  50.00]}
    - {time: 0.524462, type: TOUCH_FRAME}
  - evdev:
    - [  0, 554771,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 554771,   3,  53,    1540] # EV_ABS / ABS_MT_POSITION_X      1540 (-120)
    - [  0, 554771,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 554771,   3,  53,    1740] # EV_ABS / ABS_MT_POSITION_X      1740 (-120)
    - [  0, 554771,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
    libinput:
    - {time: 0.554771, type: TOUCH_MOTION, slot: 0, seat_slot: 0, point: [154.00, 100.00], transformed: [ 51.33,  50.00]}
    - {time: 0.554771, type: TOUCH_MOTION, slot: 1, seat_slot: 1, point: [174.00, 100.00], transformed: [ 58.00,  50.00]}
    - {time: 0.554771, type: TOUCH_FRAME}
  - evdev:
    - [  0, 585057,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 585057,   3,  53,    1420] # EV_ABS / ABS_MT_POSITION_X      1420 (-120)
    - [  0, 585057,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 585057,   3,  53,    1620] # EV_ABS / ABS_MT_POSITION_X      1620 (-120)
    - [  0, 585057,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +31ms
    libinput:
    - {time: 0.585057, type: TOUCH_MOTION, slot: 0, seat_slot: 0, point: [142.00, 100.00], transformed: [ 47.33,  50.00]}
    - {time: 0.585057, type: TOUCH_MOTION, slot: 1, seat_slot: 1, point: [162.00, 100.00], transformed: [ 54.00,  50.00]}
    - {time: 0.585057, type: TOUCH_FRAME}
  - evdev:
    - [  0, 615518,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 615518,   3,  53,    1300] # EV_ABS / ABS_MT_POSITION_X      1300 (-120)
    - [  0, 615518,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 615518,   3,  53,    1500] # EV_ABS / ABS_MT_POSITION_X      1500 (-120)
    - [  0, 615518,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
    libinput:
    - {time: 0.615518, type: TOUCH_MOTION, slot: 0, seat_slot: 0, point: [130.00, 100.00], transformed: [ 43.33,  50.00]}
    - {time: 0.615518, type: TOUCH_MOTION, slot: 1, seat_slot: 1, point: [150.00, 100.00], transformed: [ 50.00,  50.00]}
    - {time: 0.615518, type: TOUCH_FRAME}
  - evdev:
    - [  0, 645823,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  0, 645823,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  0, 645823,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  0, 645823,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  0, 645823,   1, 330,       0] # EV_KEY / BTN_TOUCH                 0
    - [  0, 645823,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
                                       # Touch device in neutral state
    libinput:
    - {time: 0.645823, type: TOUCH_UP, slot: 0, seat_slot: 0}
    - {time: 0.645823, type: TOUCH_UP, slot: 1, seat_slot: 1}
    - {time: 0.645823, type: TOUCH_FRAME}
