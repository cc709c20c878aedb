package dev.servelens.internal.record;

import org.jspecify.annotations.Nullable;

/**
 * One reading of one device. What was not read is NaN.
 *
 * @param device unique within its file
 * @param name the product name as printed, or empty
 * @param util 0..1
 * @param vramShare 0..1, as printed or else used over total
 */
public record GpuReading(
    Origin origin,
    String device,
    String name,
    @Nullable Moment time,
    double powerW,
    double util,
    double vramGib,
    double vramTotalGib,
    double vramShare,
    double tempC,
    double energyCounterJ)
    implements Fact {}
