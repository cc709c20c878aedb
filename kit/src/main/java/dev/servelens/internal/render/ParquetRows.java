package dev.servelens.internal.render;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.source.OwnOutput;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A table as Parquet, with the contract's column names and a type for each column. */
final class ParquetRows {
  private static final int ROWS_IN_GROUP = 500_000;

  private ParquetRows() {}

  static void write(Rows rows, Words words, OutputStream out) throws IOException {
    List<ValueType> types =
        IntStream.range(0, rows.columns().size())
            .mapToObj(column -> ValueType.of(rows, column))
            .toList();
    Types.MessageTypeBuilder fields = Types.buildMessage();
    for (int column = 0; column < types.size(); column++) {
      fields.addField(field(types.get(column)).named(rows.columns().get(column).name()));
    }
    MessageType schema = fields.named(rows.name());
    ParquetProperties properties = ParquetProperties.builder().build();
    try (ParquetFileWriter file =
        new ParquetFileWriter(
            new Target(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            properties.getColumnIndexTruncateLength(),
            properties.getStatisticsTruncateLength(),
            true)) {
      file.start();
      for (int first = 0; first < rows.size(); first += ROWS_IN_GROUP) {
        int end = Math.min(rows.size(), first + ROWS_IN_GROUP);
        try (ColumnChunkPageWriteStore pages =
                new ColumnChunkPageWriteStore(
                    new Snappy(),
                    schema,
                    properties.getAllocator(),
                    properties.getColumnIndexTruncateLength());
            ColumnWriteStore store = properties.newColumnWriteStore(schema, pages)) {
          List<ColumnWriter> writers =
              schema.getColumns().stream().map(store::getColumnWriter).toList();
          for (int row = first; row < end; row++) {
            for (int column = 0; column < types.size(); column++) {
              put(writers.get(column), types.get(column), rows.value(row, column), words);
            }
            store.endRecord();
          }
          file.startBlock(end - first);
          store.flush();
          pages.flushToFileWriter(file);
          file.endBlock();
        }
      }
      file.end(Map.of("comment", OwnOutput.MARK));
    }
  }

  private static Types.PrimitiveBuilder<PrimitiveType> field(ValueType type) {
    return switch (type) {
      case WHOLE -> Types.optional(PrimitiveTypeName.INT64);
      case REAL -> Types.optional(PrimitiveTypeName.DOUBLE);
      case FLAG -> Types.optional(PrimitiveTypeName.BOOLEAN);
      case INSTANT ->
          Types.optional(PrimitiveTypeName.INT64)
              .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS));
      case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
    };
  }

  private static void put(
      ColumnWriter writer, ValueType type, @Nullable Object value, Words words) {
    if (value == null) {
      writer.writeNull(0, 0);
      return;
    }
    switch (type) {
      case WHOLE -> writer.write(((Number) value).longValue(), 0, 1);
      case REAL -> writer.write(((Number) value).doubleValue(), 0, 1);
      case FLAG -> writer.write((boolean) value, 0, 1);
      case INSTANT -> writer.write(((Moment) value).millis(), 0, 1);
      case TEXT -> writer.write(Binary.fromString(PlainCells.text(value, words)), 0, 1);
    }
  }

  /** The library's own codecs need Hadoop and native code. */
  private static final class Snappy implements CompressionCodecFactory.BytesInputCompressor {
    private final SnappyCompressor codec = new SnappyCompressor();

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      byte[] plain = page.toInputStream().readAllBytes();
      byte[] packed = new byte[codec.maxCompressedLength(plain.length)];
      return BytesInput.from(
          packed, 0, codec.compress(plain, 0, plain.length, packed, 0, packed.length));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.SNAPPY;
    }

    @Override
    public void release() {}
  }

  private record Target(OutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      CountingOutputStream counted = new CountingOutputStream(out);
      return new DelegatingPositionOutputStream(counted) {
        @Override
        public long getPos() {
          return counted.getByteCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
