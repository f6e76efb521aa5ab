<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
 "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<!-- org.gestured.Gestures1(5) describes the dictionaries and who may listen. -->
<node name="/org/gestured/Gestures1">
  <interface name="org.gestured.Gestures1">
    <method name="Subscribe">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>
    <method name="OpenStream">
      <arg name="options" type="a{sv}" direction="in"/>
      <arg name="stream" type="h" direction="out"/>
    </method>
    <method name="SetOptions">
      <arg name="options" type="a{sv}" direction="in"/>
    </method>
    <method name="Exclude">
      <arg name="touch" type="t" direction="in"/>
    </method>
    <method name="Unsubscribe"/>
    <method name="ListDevices">
      <arg name="devices" type="aa{sv}" direction="out"/>
    </method>
    <method name="GetStatus">
      <arg name="status" type="a{sv}" direction="out"/>
    </method>
    <method name="GetHealth">
      <arg name="panels" type="aa{sv}" direction="out"/>
    </method>

    <!-- Addressed to one subscriber. -->
    <signal name="Tap"><arg name="event" type="a{sv}"/></signal>
    <signal name="Hold"><arg name="event" type="a{sv}"/></signal>
    <signal name="Swipe"><arg name="event" type="a{sv}"/></signal>
    <signal name="Pinch"><arg name="event" type="a{sv}"/></signal>
    <signal name="Touch"><arg name="event" type="a{sv}"/></signal>
    <signal name="Idle"><arg name="event" type="a{sv}"/></signal>
    <signal name="Active"><arg name="event" type="a{sv}"/></signal>
    <signal name="Suspended"><arg name="reason" type="s"/></signal>
    <signal name="Resumed"/>
    <signal name="Lost"/>

    <!-- Broadcast. -->
    <signal name="DeviceAdded"><arg name="device" type="a{sv}"/></signal>
    <signal name="DeviceChanged"><arg name="device" type="a{sv}"/></signal>
    <signal name="DeviceRemoved"><arg name="device" type="a{sv}"/></signal>
  </interface>
</node>
