package dev.servelens.internal.source;

import dev.servelens.internal.vocabulary.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** One column of a Parquet row group, cell by cell, as a CSV file would spell it. */
final class ParquetCells {
  /** No name or error is longer, and the start of a prompt shows what it is. */
  static final int LONGEST_TEXT = 500;

  private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final ColumnDescriptor column;
  private final ColumnReader reader;

  ParquetCells(ColumnDescriptor column, ParquetPages pages) {
    this.column = column;
    this.reader = new ColumnReaderImpl(column, pages, new PrimitiveConverter() {}, null);
  }

  /** Lists, maps and raw bytes are no cells. */
  static boolean isReadable(ColumnDescriptor column) {
    PrimitiveType type = column.getPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return column.getMaxRepetitionLevel() == 0
        && (!type.getPrimitiveTypeName().name().matches("BINARY|FIXED.*")
            || meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
            || meaning instanceof LogicalTypeAnnotation.EnumLogicalTypeAnnotation);
  }

  String next() {
    String text =
        reader.getCurrentDefinitionLevel() < column.getMaxDefinitionLevel()
            ? ""
            : value(column.getPrimitiveType());
    reader.consume();
    return text;
  }

  private String value(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> Boolean.toString(reader.getBoolean());
      case FLOAT -> real(Double.parseDouble(Float.toString(reader.getFloat())));
      case DOUBLE -> real(reader.getDouble());
      case INT32 ->
          whole(
              isUnsigned(meaning)
                  ? Integer.toUnsignedLong(reader.getInteger())
                  : reader.getInteger(),
              meaning);
      case INT64 -> whole(reader.getLong(), meaning);
      case INT96 -> {
        ByteBuffer stamp = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanos = stamp.getLong();
        yield Instant.EPOCH
            .plus((long) stamp.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
            .plusNanos(nanos)
            .toString();
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> {
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
          yield new BigDecimal(new BigInteger(reader.getBinary().getBytes()), decimal.getScale())
              .toString();
        }
        String text = reader.getBinary().toStringUsingUTF8();
        yield text.substring(0, Math.min(text.length(), LONGEST_TEXT));
      }
    };
  }

  private static String real(double number) {
    return Double.isNaN(number) ? "" : Values.text(number);
  }

  private static String whole(long number, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation stamp) {
      String time =
          Instant.EPOCH.plus(number, ChronoUnit.valueOf(stamp.getUnit().name())).toString();
      return stamp.isAdjustedToUTC() ? time : time.replace("Z", "");
    }
    if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return BigDecimal.valueOf(number, decimal.getScale()).toString();
    }
    if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation clock) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(
          LocalTime.MIDNIGHT.plus(number, ChronoUnit.valueOf(clock.getUnit().name())));
    }
    if (meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(number).toString();
    }
    return isUnsigned(meaning) ? Long.toUnsignedString(number) : Long.toString(number);
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation width
        && !width.isSigned();
  }
}
