/* Arm's MPS2 board with the AN386 image, as QEMU has it. */
MEMORY {
  CODE (rx) : ORIGIN = 0, LENGTH = 4M
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}
ENTRY(reset)
SECTIONS {
  .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) KEEP(*(.vectors)) *(.text*) } > CODE
  .rodata : { *(.rodata*) } > CODE
  .ARM.extab : { *(.ARM.extab*) } > CODE
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > CODE
  .init_array : ALIGN(4) { init_begin = .; KEEP(*(SORT(.init_array.*) .init_array)) init_end = .; } > CODE
  .data : ALIGN(4) { data_begin = .; *(.data*) data_end = .; } > RAM AT > CODE
  data_image = LOADADDR(.data);
  .bss : { bss_begin = .; *(.bss* COMMON) bss_end = .; } > RAM
}
