package dev.cortado.dataframe.internal.io.catalyst;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** Parquet files that are a stream or an array, where its library expects a file system. */
final class ParquetStreams {
  private ParquetStreams() {}

  static OutputFile output(OutputStream out) {
    return new Target(new CountingOutputStream(out));
  }

  /** A file that is ready for its first row group. It holds nothing but the stream. */
  static ParquetFileWriter start(MessageType schema, OutputStream out) throws IOException {
    ParquetFileWriter file =
        new ParquetFileWriter(
            output(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            null,
            ParquetProperties.builder().build());
    file.start();
    return file;
  }

  /** Copies a whole file's row groups. The library's own {@code appendFile} drops page indexes. */
  static void appendRowGroups(byte[] from, ParquetFileWriter to) throws IOException {
    InputFile source = new Source(from);
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
    try (ParquetFileReader reader = ParquetFileReader.open(source, options);
        SeekableInputStream pages = source.newStream()) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (BlockMetaData group : reader.getRowGroups()) {
        to.startBlock(group.getRowCount());
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          to.appendColumnChunk(
              schema.getColumnDescription(chunk.getPath().toArray()),
              pages,
              chunk,
              null,
              reader.readColumnIndex(chunk),
              reader.readOffsetIndex(chunk));
        }
        to.endBlock();
      }
    }
  }

  private record Target(CountingOutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() {
          return out.getByteCount();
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

  private static final class Source implements InputFile {
    private final byte[] bytes;

    Source(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public long getLength() {
      return bytes.length;
    }

    @Override
    public SeekableInputStream newStream() {
      ByteArrayInputStream in = new ByteArrayInputStream(bytes);
      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() {
          return (long) bytes.length - in.available();
        }

        @Override
        public void seek(long position) throws IOException {
          in.reset();
          in.skipNBytes(position);
        }
      };
    }
  }
}
