script = meson.current_source_dir() / 'mps2.ld'
firmware = executable(
  'firmware.elf',
  files('board.cpp', 'firmware.cpp'),
  link_args: ['-nostartfiles', '-T', script],
  link_depends: script,
  dependencies: crosswise_dep,
)

qemu = find_program('qemu-system-arm', required: false, native: true)
if qemu.found()
  board = ['-M', 'mps2-an386', '-display', 'none', '-monitor', 'none', '-serial', 'none', '-semihosting']
  test('firmware', qemu, args: [board, '-kernel', firmware.full_path()], depends: firmware)
endif
