dbus_dir = get_option('datadir') / 'dbus-1'

foreach file, folder : {
  'gestured.service': 'lib/systemd/system',
  'gestured-bind.service': 'lib/systemd/user',
  'gestured-bind@.service': 'lib/systemd/system',
  'gestured-filter.service': 'lib/systemd/system',
  '99-gestured-filter.rules': 'lib/udev/rules.d',
}
  configure_file(
    input: file + '.in',
    output: file,
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
    install_dir: folder,
  )
endforeach
install_data('gestured.sysusers', rename: 'gestured.conf', install_dir: 'lib/sysusers.d')
# The bus reads no policy from /usr/local.
policy_dir = get_option('prefix') == '/usr/local' ? '/etc/dbus-1' : dbus_dir
install_data('org.gestured.Gestures1.conf', install_dir: policy_dir / 'system.d')
install_data('org.gestured.Gestures1.service', install_dir: dbus_dir / 'system-services')
install_data('../protocol/wire/org.gestured.Gestures1.xml', install_dir: dbus_dir / 'interfaces')
