package dev.servelens.internal.vocabulary;

/** What a column of GPU samples can hold. */
public enum GpuQuantity {
  TIME(Dimension.TIME),
  DATE(Dimension.FOREIGN),
  HOST(Dimension.FOREIGN),
  DEVICE(Dimension.FOREIGN),
  NAME(Dimension.FOREIGN),
  POWER(Dimension.WATTS),
  UTIL(Dimension.PERCENT),
  VRAM(Dimension.BYTES),
  VRAM_TOTAL(Dimension.BYTES),
  VRAM_FREE(Dimension.BYTES),
  VRAM_RESERVED(Dimension.BYTES),
  VRAM_SHARE(Dimension.PERCENT),
  TEMP(Dimension.CELSIUS),
  ENERGY(Dimension.JOULES);

  private final Dimension dimension;

  GpuQuantity(Dimension dimension) {
    this.dimension = dimension;
  }

  /** Whether it is measured, rather than saying when and of what. */
  public boolean isNumber() {
    return compareTo(POWER) >= 0;
  }

  /** Whether a file with nothing but this column would still be worth reading. */
  public boolean isReading() {
    return isNumber() && this != VRAM_TOTAL && this != VRAM_RESERVED;
  }

  public boolean isMemory() {
    return dimension == Dimension.BYTES;
  }

  /** What a number in this unit is multiplied by; NaN for a unit of something else. */
  public double scale(String unit) {
    WrittenUnit written = WrittenUnit.in(Spellings.in(Spellings.Place.GPU).of(unit));
    return written != null && written.dimension() == dimension ? written.factor() : Double.NaN;
  }
}
