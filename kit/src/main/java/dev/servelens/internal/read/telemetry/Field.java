package dev.servelens.internal.read.telemetry;

import java.util.List;

/** What a column of GPU samples can hold, with the names it goes by, the preferred first. */
enum Field {
  TIME(
      "timestamp,timestamp unix,datetime,date time,unix time,unix,epoch,ts,time stamp,timestamp utc,"
          + "timestamp iso,time utc,iso time,wall time,time,t,elapsed,elapsed time,时间"),
  DATE("date,日期"),
  HOST("hostname,host,node name"),
  DEVICE("index,id,idx,device,device index,card,entity,uuid,pci bus id,bus id,serial"),
  NAME("name,product name,model name,market name,card series,device name"),
  POWER(
      "power draw,power,power usage,pwr,socket power,socket graphics package power,"
          + "average graphics package power,average socket power,package power,power draw average,"
          + "average power draw,power draw instant,instantaneous power draw,power used,"
          + "power consumption,average package power,draw,功率,功耗"),
  UTIL(
      "utilization,util,utilisation,use,gputl,gfx activity,gfx,gfx util,sm,sm util,usage,load,busy,"
          + "gract,prof gr engine active,利用率"),
  VRAM(
      "memory used,mem used,vram used,used vram,fb used,fb,fbusd,vram total used memory,used memory,"
          + "used mem,vram,vram usage,memory usage,mem usage,memory,mem,显存"),
  VRAM_TOTAL(
      "memory total,mem total,vram total,total vram,fb total,fbttl,vram total memory,"
          + "total memory,total mem,memory max"),
  VRAM_FREE("memory free,mem free,vram free,free vram,fb free,fbfre"),
  VRAM_RESERVED("memory reserved,fb reserved"),
  VRAM_SHARE("memory allocated vram"),
  TEMP(
      "temperature,temp,gtemp,tmptr,temperature edge,temp edge,edge,edge temperature,"
          + "temperature junction,temp junction,junction temperature,hotspot,hotspot temperature,"
          + "temperature hotspot,温度"),
  ENERGY("total energy consumption,totec,accumulated energy,energy counter");

  private final String names;

  Field(String names) {
    this.names = names;
  }

  List<String> names() {
    return List.of(names.split(","));
  }

  /** Whether it is measured, rather than saying when and of what. */
  boolean isNumber() {
    return compareTo(POWER) >= 0;
  }

  /** Whether a file with nothing but this column would still be worth reading. */
  boolean isReading() {
    return isNumber() && this != VRAM_TOTAL && this != VRAM_RESERVED;
  }

  boolean isMemory() {
    return this == VRAM || this == VRAM_TOTAL || this == VRAM_FREE || this == VRAM_RESERVED;
  }

  /** What a number in this lower-case unit is multiplied by; NaN for a unit of something else. */
  double scale(String unit) {
    if (isMemory()) {
      // The tools all print MB and GB for powers of two.
      return switch (unit) {
        case "b", "bytes" -> 0x1p-30;
        case "mib", "mb" -> 0x1p-10;
        case "gib", "gb" -> 1;
        default -> Double.NaN;
      };
    }
    return switch (unit) {
      case "w", "watt", "watts" -> this == POWER ? 1 : Double.NaN;
      case "mw" -> this == POWER ? 1e-3 : Double.NaN;
      case "%", "pct", "percent" -> this == UTIL || this == VRAM_SHARE ? 0.01 : Double.NaN;
      case "ratio" -> this == UTIL || this == VRAM_SHARE ? 1 : Double.NaN;
      case "c", "celsius" -> this == TEMP ? 1 : Double.NaN;
      case "j", "joules" -> this == ENERGY ? 1 : Double.NaN;
      case "mj" -> this == ENERGY ? 1e-3 : Double.NaN;
      case "uj" -> this == ENERGY ? 1e-6 : Double.NaN;
      default -> Double.NaN;
    };
  }
}
