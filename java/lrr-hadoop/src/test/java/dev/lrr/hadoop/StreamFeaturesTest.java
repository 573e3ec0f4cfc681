package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ByteBufferPositionedReadable;
import org.apache.hadoop.fs.CanSetDropBehind;
import org.apache.hadoop.fs.CanSetReadahead;
import org.apache.hadoop.fs.CanUnbuffer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.ElasticByteBufferPool;
import org.apache.hadoop.io.wrappedio.WrappedIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the stream underneath offers can be had through an {@link LrrInputStream}. */
class StreamFeaturesTest {
  private static final String TEXT = "one\ntwo\nthree\n";

  /** Offers everything, and notes what it is asked. */
  private static final class RichStream extends MemoryStream
      implements StreamCapabilities,
          CanUnbuffer,
          CanSetReadahead,
          CanSetDropBehind,
          ByteBufferPositionedReadable {
    final List<String> calls = new ArrayList<>();

    RichStream() {
      super(TEXT);
    }

    @Override
    public boolean hasCapability(String capability) {
      return List.of(UNBUFFER, READAHEAD, DROPBEHIND, PREADBYTEBUFFER).contains(capability);
    }

    @Override
    public void unbuffer() {
      calls.add("unbuffer");
    }

    @Override
    public void setReadahead(Long bytes) {
      calls.add("readahead " + bytes);
    }

    @Override
    public void setDropBehind(Boolean drop) {
      calls.add("drop " + drop);
    }

    @Override
    public int read(long position, ByteBuffer buffer) {
      buffer.put((byte) TEXT.charAt((int) position));
      return 1;
    }

    @Override
    public void readFully(long position, ByteBuffer buffer) {
      buffer.put(TEXT.getBytes(UTF_8), (int) position, buffer.remaining());
    }

    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate) {
      calls.add("vectored");
    }

    @Override
    public void readVectored(
        List<? extends FileRange> ranges,
        IntFunction<ByteBuffer> allocate,
        Consumer<ByteBuffer> release) {
      calls.add("vectored with release");
    }

    @Override
    public int minSeekForVectorReads() {
      return 7;
    }

    @Override
    public int maxReadSizeForVectorReads() {
      return 77;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsReachTheStreamUnderneathAndKeepThePosition(boolean unwrapped) throws IOException {
    var rich = new RichStream();
    try (var lines = rich.open()) {
      var stream = unwrapped ? new FSDataInputStream(lines.getWrappedStream()) : lines;
      assertThat(lines.nextLine()).isEqualTo("one");

      stream.unbuffer();
      stream.setReadahead(9L);
      stream.setDropBehind(true);
      stream.readVectored(List.of(), ByteBuffer::allocate);
      stream.readVectored(List.of(), ByteBuffer::allocate, _ -> {});
      var buffer = ByteBuffer.allocate(4);
      assertThat(stream.read(0, buffer)).isEqualTo(1);
      stream.readFully(8, buffer);

      assertThat(rich.calls)
          .containsExactly(
              "unbuffer", "readahead 9", "drop true", "vectored", "vectored with release");
      assertThat(text(buffer.flip())).isEqualTo("othr");
      assertThat(stream.minSeekForVectorReads()).isEqualTo(7);
      assertThat(stream.maxReadSizeForVectorReads()).isEqualTo(77);
      assertThat(stream.hasCapability(StreamCapabilities.UNBUFFER)).isTrue();
      assertThat(WrappedIO.byteBufferPositionedReadable_readFullyAvailable(stream)).isTrue();
      assertThat(lines.nextLine()).isEqualTo("two");
    }
  }

  @Test
  void whatTheStreamUnderneathLacksIsNotClaimed() throws IOException {
    try (var stream = new MemoryStream(TEXT).open()) {
      assertThat(stream.hasCapability(StreamCapabilities.READBYTEBUFFER)).isTrue();
      assertThat(stream.hasCapability(StreamCapabilities.READAHEAD)).isFalse();
      assertThat(WrappedIO.byteBufferPositionedReadable_readFullyAvailable(stream)).isFalse();
      assertThat(stream.getIOStatistics().counters().keySet())
          .allMatch(key -> key.startsWith("lrr_"));
      assertThat(stream.getFileDescriptor()).isNull();
      assertThatThrownBy(() -> stream.setReadahead(1L))
          .isInstanceOf(UnsupportedOperationException.class);
      assertThatThrownBy(() -> stream.read(0, ByteBuffer.allocate(1)))
          .isInstanceOf(UnsupportedOperationException.class);
    }
  }

  @Test
  void aClosedStreamPassesNothingOn() throws IOException {
    var rich = new RichStream();
    var stream = rich.open();
    stream.close();
    stream.unbuffer();
    assertThatIOException().isThrownBy(() -> stream.read(ByteBuffer.allocate(1)));
    assertThatIOException().isThrownBy(() -> stream.read(0, ByteBuffer.allocate(1)));
    assertThatIOException().isThrownBy(() -> stream.readVectored(List.of(), ByteBuffer::allocate));
    assertThatIOException().isThrownBy(() -> stream.setReadahead(1L));
    assertThat(rich.calls).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @SuppressWarnings("deprecation")
  void byteBufferReadsShareThePosition(boolean direct) throws IOException {
    var buffer = (direct ? ByteBuffer.allocateDirect(9) : ByteBuffer.allocate(9)).slice(2, 5);
    try (var stream = new MemoryStream(TEXT).open()) {
      assertThat(stream.readLine()).isEqualTo("one");
      assertThatThrownBy(() -> stream.read(buffer.asReadOnlyBuffer()))
          .isInstanceOf(ReadOnlyBufferException.class);
      assertThat(stream.read(buffer.put((byte) '>'))).isEqualTo(4);
      assertThat(stream.read(buffer)).isZero();
      assertThat(text(buffer.flip())).isEqualTo(">two\n");
      assertThat(stream.nextLine()).isEqualTo("three");
      assertThat(stream.read(buffer.clear())).isEqualTo(-1);
      assertThat(buffer.position()).isZero();
    }
  }

  @Test
  void pooledReadsShareThePosition() throws IOException {
    try (var stream = new MemoryStream(TEXT).open()) {
      assertThat(stream.nextLine()).isEqualTo("one");
      var buffer = stream.read(new ElasticByteBufferPool(), 4);
      assertThat(text(buffer)).isEqualTo("two\n");
      stream.releaseBuffer(buffer);
      assertThat(stream.nextLine()).isEqualTo("three");
    }
  }

  @Test
  void aLocalFileShowsItsStatisticsAndDescriptor(@TempDir java.nio.file.Path folder)
      throws IOException {
    var path = new Path(Files.writeString(folder.resolve("text"), TEXT).toUri());
    var fs = FileSystem.getLocal(new Configuration()).getRaw();
    try (var stream = LrrInputStream.open(fs, path)) {
      assertThat(stream.lines()).hasSize(3);
      assertThat(stream.hasCapability(StreamCapabilities.IOSTATISTICS)).isTrue();
      assertThat(stream.getIOStatistics().counters())
          .containsEntry("stream_read_bytes", (long) TEXT.length());
      assertThat(stream.getFileDescriptor().valid()).isTrue();
    }
  }

  private static String text(ByteBuffer buffer) {
    return UTF_8.decode(buffer).toString();
  }
}
