package dev.servelens.internal.source;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * The unpacked pages of one column in one row group. The library's own file reader needs Hadoop and
 * native codecs, so its decoders are fed from here.
 */
final class ParquetPages implements PageReader {
  /** Those that are unpacked. */
  static final Set<CompressionCodecName> CODECS =
      EnumSet.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4_RAW);

  private final ColumnChunkMetaData chunk;
  private final Queue<DataPage> pages = new ArrayDeque<>();
  private @Nullable DictionaryPage dictionary;

  /** {@code claim} is told each page's size before it is unpacked. */
  ParquetPages(ColumnChunkMetaData chunk, byte[] stored, LongConsumer claim) throws IOException {
    this.chunk = chunk;
    InputStream in = new ByteArrayInputStream(stored);
    for (long values = 0; values < chunk.getValueCount(); ) {
      PageHeader header = Util.readPageHeader(in);
      claim.accept(header.getUncompressed_page_size());
      byte[] packed = in.readNBytes(header.getCompressed_page_size());
      CRC32 sum = new CRC32();
      sum.update(packed);
      if (header.isSetCrc() && header.getCrc() != (int) sum.getValue()) {
        throw new IOException("checksum");
      }
      values += add(header, packed, claim);
    }
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getValueCount();
  }

  @Override
  public DataPage readPage() {
    return pages.remove();
  }

  /** Returns the number of values in the page. */
  private int add(PageHeader header, byte[] packed, LongConsumer claim) throws IOException {
    int size = header.getUncompressed_page_size();
    if (header.isSetDictionary_page_header()) {
      DictionaryPageHeader own = header.getDictionary_page_header();
      claim.accept((long) own.getNum_values() * Long.BYTES);
      dictionary =
          new DictionaryPage(
              unpacked(packed, 0, size), own.getNum_values(), encoding(own.getEncoding()));
    } else if (header.isSetData_page_header()) {
      DataPageHeader own = header.getData_page_header();
      pages.add(
          new DataPageV1(
              unpacked(packed, 0, size),
              own.getNum_values(),
              size,
              null,
              encoding(own.getRepetition_level_encoding()),
              encoding(own.getDefinition_level_encoding()),
              encoding(own.getEncoding())));
      return own.getNum_values();
    } else if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 own = header.getData_page_header_v2();
      int repetitions = own.getRepetition_levels_byte_length();
      int levels = repetitions + own.getDefinition_levels_byte_length();
      pages.add(
          DataPageV2.uncompressed(
              own.getNum_rows(),
              own.getNum_nulls(),
              own.getNum_values(),
              BytesInput.from(packed, 0, repetitions),
              BytesInput.from(packed, repetitions, levels - repetitions),
              encoding(own.getEncoding()),
              own.isIs_compressed()
                  ? unpacked(packed, levels, size - levels)
                  : BytesInput.from(packed, levels, size - levels),
              null));
      return own.getNum_values();
    }
    return 0;
  }

  private BytesInput unpacked(byte[] packed, int from, int size) throws IOException {
    int length = packed.length - from;
    if (size == 0 || chunk.getCodec() == CompressionCodecName.UNCOMPRESSED) {
      return BytesInput.from(packed, from, size);
    }
    byte[] plain = new byte[size];
    int filled;
    if (chunk.getCodec() == CompressionCodecName.GZIP) {
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed, from, length))) {
        filled = in.readNBytes(plain, 0, size);
      }
    } else {
      Decompressor codec =
          switch (chunk.getCodec()) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            default -> new Lz4Decompressor();
          };
      filled = codec.decompress(packed, from, length, plain, 0, size);
    }
    if (filled != size) {
      throw new IOException("short page");
    }
    return BytesInput.from(plain);
  }

  private static Encoding encoding(Enum<?> stored) {
    return Encoding.valueOf(stored.name());
  }
}
