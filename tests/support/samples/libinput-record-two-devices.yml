# libinput record
version: 1
ndevices: 2
libinput:
  version: "1.22.1"
  git: "unknown"
system:
  os: "debian:12"
  kernel: "6.1.0-50-amd64"
  dmi: "dmi:bvnSeaBIOS:bvr1.16.2-debian-1.16.2-1:bd04/01/2014:br0.0:svnQEMU:pnStandardPC(Q35+ICH9,2009):pvrpc-q35-7.2:cvnQEMU:ct1:cvrpc-q35-7.2:sku:"
devices:
- node: /dev/input/event5
  evdev:
    # Name: Test Touchpad
    # ID: bus 0x3 vendor 0x1234 product 0x5678 version 0x1
    # Size in mm: 129x89
    # Supported Events:
    # Event type 0 (EV_SYN)
    # Event type 1 (EV_KEY)
    #   Event code 272 (BTN_LEFT)
    #   Event code 325 (BTN_TOOL_FINGER)
    #   Event code 328 (BTN_TOOL_QUINTTAP)
    #   Event code 330 (BTN_TOUCH)
    #   Event code 333 (BTN_TOOL_DOUBLETAP)
    #   Event code 334 (BTN_TOOL_TRIPLETAP)
    #   Event code 335 (BTN_TOOL_QUADTAP)
    # Event type 3 (EV_ABS)
    #   Event code 0 (ABS_X)
    #       Value           0
    #       Min             0
    #       Max          1299
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 1 (ABS_Y)
    #       Value           0
    #       Min             0
    #       Max           899
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 47 (ABS_MT_SLOT)
    #       Value           0
    #       Min             0
    #       Max             4
    #       Fuzz            0
    #       Flat            0
    #       Resolution      0
    #   Event code 53 (ABS_MT_POSITION_X)
    #       Value           0
    #       Min             0
    #       Max          1299
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 54 (ABS_MT_POSITION_Y)
    #       Value           0
    #       Min             0
    #       Max           899
    #       Fuzz            0
    #       Flat            0
    #       Resolution     10
    #   Event code 57 (ABS_MT_TRACKING_ID)
    #       Value           0
    #       Min             0
    #       Max         65535
    #       Fuzz            0
    #       Flat            0
    #       Resolution      0
    # Properties:
    #    Property 0 (INPUT_PROP_POINTER)
    #    Property 2 (INPUT_PROP_BUTTONPAD)
    name: "Test Touchpad"
    id: [3, 4660, 22136, 1]
    codes:
      0: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] # EV_SYN
      1: [272, 325, 328, 330, 333, 334, 335] # EV_KEY
      3: [0, 1, 47, 53, 54, 57] # EV_ABS
    absinfo:
      0: [0, 1299, 0, 0, 10]
      1: [0, 899, 0, 0, 10]
      47: [0, 4, 0, 0, 0]
      53: [0, 1299, 0, 0, 10]
      54: [0, 899, 0, 0, 10]
      57: [0, 65535, 0, 0, 0]
    properties: [0, 2]
  udev:
    properties:
    - ID_INPUT=1
    - ID_INPUT_HEIGHT_MM=89
    - ID_INPUT_TOUCHPAD=1
    - ID_INPUT_WIDTH_MM=129
  quirks:
  events:
  # Current time is 14:29:59
  # Current time is 14:30:01
  - evdev:
    - [  2, 441353,   3,  57,       1] # EV_ABS / ABS_MT_TRACKING_ID        1
    - [  2, 441353,   3,  53,     300] # EV_ABS / ABS_MT_POSITION_X       300 (+300)
    - [  2, 441353,   3,  54,     400] # EV_ABS / ABS_MT_POSITION_Y       400 (+400)
    - [  2, 441353,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  2, 441353,   3,  57,       2] # EV_ABS / ABS_MT_TRACKING_ID        2
    - [  2, 441353,   3,  53,     500] # EV_ABS / ABS_MT_POSITION_X       500 (+500)
    - [  2, 441353,   3,  54,     400] # EV_ABS / ABS_MT_POSITION_Y       400 (+400)
    - [  2, 441353,   3,  47,       2] # EV_ABS / ABS_MT_SLOT               2
    - [  2, 441353,   3,  57,       3] # EV_ABS / ABS_MT_TRACKING_ID        3
    - [  2, 441353,   3,  53,     700] # EV_ABS / ABS_MT_POSITION_X       700 (+700)
    - [  2, 441353,   3,  54,     400] # EV_ABS / ABS_MT_POSITION_Y       400 (+400)
    - [  2, 441353,   1, 330,       1] # EV_KEY / BTN_TOUCH                 1
    - [  2, 441353,   1, 334,       1] # EV_KEY / BTN_TOOL_TRIPLETAP        1
    - [  2, 441353,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +2441ms
  - evdev:
    - [  2, 502435,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  2, 502435,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  2, 502435,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  2, 502435,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  2, 502435,   3,  47,       2] # EV_ABS / ABS_MT_SLOT               2
    - [  2, 502435,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  2, 502435,   1, 330,       0] # EV_KEY / BTN_TOUCH                 0
    - [  2, 502435,   1, 334,       0] # EV_KEY / BTN_TOOL_TRIPLETAP        0
    - [  2, 502435,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +61ms
                                       # Touch device in neutral state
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
  events:
  # Current time is 14:29:59
  # Current time is 14:30:01
  - evdev:
    - [  2, 503684,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  2, 503684,   3,  57,       1] # EV_ABS / ABS_MT_TRACKING_ID        1
    - [  2, 503684,   3,  53,     600] # EV_ABS / ABS_MT_POSITION_X       600 (-700)
    - [  2, 503684,   3,  54,     500] # EV_ABS / ABS_MT_POSITION_Y       500 (-500)
    - [  2, 503684,   1, 330,       1] # EV_KEY / BTN_TOUCH                 1
    - [  2, 503684,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +1ms
  - evdev:
    - [  2, 566617,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  2, 566617,   1, 330,       0] # EV_KEY / BTN_TOUCH                 0
    - [  2, 566617,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +63ms
                                       # Touch device in neutral state
  - evdev:
    - [  2, 967913,   3,  57,       2] # EV_ABS / ABS_MT_TRACKING_ID        2
    - [  2, 967913,   3,  53,    1900] # EV_ABS / ABS_MT_POSITION_X      1900 (+1300)
    - [  2, 967913,   3,  54,    1000] # EV_ABS / ABS_MT_POSITION_Y      1000 (+500)
    - [  2, 967913,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  2, 967913,   3,  57,       3] # EV_ABS / ABS_MT_TRACKING_ID        3
    - [  2, 967913,   3,  53,    2100] # EV_ABS / ABS_MT_POSITION_X      2100 (+600)
    - [  2, 967913,   1, 330,       1] # EV_KEY / BTN_TOUCH                 1
    - [  2, 967913,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +401ms
  - evdev:
    - [  2, 999422,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  2, 999422,   3,  53,    1780] # EV_ABS / ABS_MT_POSITION_X      1780 (-120)
    - [  2, 999422,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  2, 999422,   3,  53,    1980] # EV_ABS / ABS_MT_POSITION_X      1980 (-120)
    - [  2, 999422,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +32ms
  - evdev:
    - [  3,  30161,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  3,  30161,   3,  53,    1660] # EV_ABS / ABS_MT_POSITION_X      1660 (-120)
    - [  3,  30161,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  3,  30161,   3,  53,    1860] # EV_ABS / ABS_MT_POSITION_X      1860 (-120)
    - [  3,  30161,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +31ms
  - evdev:
    - [  3,  60789,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  3,  60789,   3,  53,    1540] # EV_ABS / ABS_MT_POSITION_X      1540 (-120)
    - [  3,  60789,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  3,  60789,   3,  53,    1740] # EV_ABS / ABS_MT_POSITION_X      1740 (-120)
    - [  3,  60789,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
  - evdev:
    - [  3,  91231,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  3,  91231,   3,  53,    1420] # EV_ABS / ABS_MT_POSITION_X      1420 (-120)
    - [  3,  91231,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  3,  91231,   3,  53,    1620] # EV_ABS / ABS_MT_POSITION_X      1620 (-120)
    - [  3,  91231,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +31ms
  - evdev:
    - [  3, 121648,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  3, 121648,   3,  53,    1300] # EV_ABS / ABS_MT_POSITION_X      1300 (-120)
    - [  3, 121648,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  3, 121648,   3,  53,    1500] # EV_ABS / ABS_MT_POSITION_X      1500 (-120)
    - [  3, 121648,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +30ms
  - evdev:
    - [  3, 152066,   3,  47,       0] # EV_ABS / ABS_MT_SLOT               0
    - [  3, 152066,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  3, 152066,   3,  47,       1] # EV_ABS / ABS_MT_SLOT               1
    - [  3, 152066,   3,  57,      -1] # EV_ABS / ABS_MT_TRACKING_ID       -1
    - [  3, 152066,   1, 330,       0] # EV_KEY / BTN_TOUCH                 0
    - [  3, 152066,   0,   0,       0] # ------------ SYN_REPORT (0) ---------- +31ms
                                       # Touch device in neutral state
