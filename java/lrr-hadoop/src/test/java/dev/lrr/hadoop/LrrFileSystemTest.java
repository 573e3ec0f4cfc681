package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.util.functional.FutureIO.awaitFuture;
import static org.apache.hadoop.util.functional.RemoteIterators.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.impl.OpenFileParameters;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("deprecation") // readLine() is what this file system is for.
class LrrFileSystemTest {
  @TempDir java.nio.file.Path folder;
  private final Configuration conf = new Configuration();
  private FileSystem fs;
  private Path root;

  /** Local files under a scheme that lrr has never heard of. It notes what it is asked. */
  public static final class OtherFileSystem extends RawLocalFileSystem {
    OpenFileParameters opened;
    FileStatus located;
    boolean closed;

    @Override
    public URI getUri() {
      return URI.create("other://store");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      return new FileStatus(pathToFile(path).length(), false, 1, 1024, 0, makeQualified(path));
    }

    @Override
    public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) {
      checkPath(file.getPath());
      located = file;
      return new BlockLocation[] {new BlockLocation(null, new String[] {"node7"}, start, length)};
    }

    @Override
    protected CompletableFuture<FSDataInputStream> openFileWithOptions(
        Path path, OpenFileParameters parameters) throws IOException {
      opened = parameters;
      return CompletableFuture.completedFuture(open(path));
    }

    @Override
    public boolean hasPathCapability(Path path, String capability) {
      return true;
    }

    @Override
    public String getCanonicalServiceName() {
      return "store:1";
    }

    @Override
    public Token<?> getDelegationToken(String renewer) {
      return new Token<>(null, null, new Text(renewer), new Text(getCanonicalServiceName()));
    }

    @Override
    public void close() throws IOException {
      closed = true;
      super.close();
    }
  }

  @BeforeEach
  void connect() throws IOException {
    conf.setClass("fs.other.impl", OtherFileSystem.class, FileSystem.class);
    conf.set("fs.lrr+other.impl", "dev.lrr.hadoop.LrrFileSystem");
    root = new Path("lrr+file", null, folder.toString());
    fs = FileSystem.newInstance(root.toUri(), conf);
  }

  @AfterEach
  void disconnect() throws IOException {
    fs.close();
  }

  @Test
  void availableIsWhatIsLeft() throws IOException {
    byte[] text = "a line\n".repeat(50_000).getBytes(UTF_8);
    try (var in = fs.open(write("log", text))) {
      for (int left = text.length; left > 0; left -= 7) {
        assertThat(in.available()).isEqualTo(left);
        assertThat(in.readLine()).isEqualTo("a line");
      }
      assertThat(in.available()).isZero();
      in.seek(3);
      assertThat(in.skip(Long.MAX_VALUE)).isEqualTo(text.length - 3);
      // The checksummed stream does not move for a seek to the start of a chunk.
      in.seek(0);
      in.read();
      in.seek(512 * 600);
      assertThat(in.skip(text.length / 2)).isEqualTo(text.length - 512 * 600);
    }
  }

  @Test
  void theStreamsOwnOpenHeedsTheFileSystemsOptions() throws IOException {
    var path = write("latin", new byte[] {(byte) 0xE9});
    conf.set("lrr.charset", "ISO-8859-1");
    try (var latin = FileSystem.newInstance(root.toUri(), conf);
        var in = LrrInputStream.open(latin, path)) {
      assertThat(in.nextLine()).isEqualTo("é");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "a b%20#?+.txt", "données 日志"})
  void readLineIsCorrectAfterChangingOnlyThePath(String name) throws IOException {
    var path = write(name, "\uFEFFcafé\r日志\r\nlast".getBytes(UTF_8));
    assertThat(folder.resolve(name)).exists();
    assertThat(fs.listStatus(root)).extracting(FileStatus::getPath).containsExactly(path);
    try (var in = path.getFileSystem(conf).open(path)) {
      assertThat(in).isInstanceOf(LrrInputStream.class);
      assertThat(new String[] {in.readLine(), in.readLine(), in.readLine(), in.readLine()})
          .containsExactly("café", "日志", "last", null);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file",
        "hdfs",
        "webhdfs",
        "swebhdfs",
        "viewfs",
        "s3a",
        "s3",
        "abfs",
        "abfss",
        "gs"
      })
  void commonSchemesNeedNoSetting(String inner) throws IOException {
    assertThat(FileSystem.getFileSystemClass("lrr+" + inner, conf))
        .isAssignableTo(LrrFileSystem.class);
  }

  @Test
  void bytesAreAsStoredWhateverTheFileHolds() throws IOException {
    var noise = new byte[300_000];
    new Random(1).nextBytes(noise);
    for (var bytes :
        List.of(noise, "a\nb".getBytes(UTF_16), "\uFEFFa".getBytes(UTF_8), new byte[0])) {
      try (var in = fs.open(write("not-really.gz", bytes))) {
        assertThat(in.readAllBytes()).isEqualTo(bytes);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lines.txt", "lines.gz", "lines.bz2"})
  void hadoopsOwnReaderAndCodecsReadSplits(String name) throws IOException {
    var expected = new ArrayList<String>();
    var path = new Path(root, name);
    var codec = new CompressionCodecFactory(conf).getCodec(path);
    try (var out = codec == null ? fs.create(path) : codec.createOutputStream(fs.create(path))) {
      for (int number = 0; number < 2000; number++) {
        expected.add("zeile ü " + number);
        out.write((expected.getLast() + "\r\n").getBytes(UTF_8));
      }
    }
    var job = new JobConf(conf);
    TextInputFormat.setInputPaths(job, new Path(root, "lines.*"));
    var format = new TextInputFormat();
    format.configure(job);
    var lines = new ArrayList<String>();
    for (var split : format.getSplits(job, 7)) {
      try (var reader = format.getRecordReader(split, job, Reporter.NULL)) {
        for (var line = new Text(); reader.next(new LongWritable(), line); ) {
          lines.add(line.toString());
        }
      }
    }
    assertThat(lines).isEqualTo(expected);
  }

  @Test
  void everyListingGivesOuterPaths() throws IOException {
    var first = write("dir/a.log", new byte[3]);
    var second = write("dir/b.log", new byte[4]);
    var dir = first.getParent();
    for (List<? extends FileStatus> listing :
        List.of(
            List.of(fs.listStatus(dir)),
            List.of(fs.globStatus(new Path(root, "*/{a,b}.log"))),
            toList(fs.listStatusIterator(dir)),
            toList(fs.listLocatedStatus(dir)),
            toList(fs.listFiles(root, true)))) {
      assertThat(listing).extracting(FileStatus::getPath).containsExactlyInAnyOrder(first, second);
    }
    assertThat(fs.listStatus(dir, first::equals)).hasSize(1);
    assertThat(fs.globStatus(new Path(dir, "*"), second::equals))
        .extracting(FileStatus::getLen)
        .containsExactly(4L);
    assertThat(fs.globStatus(new Path(dir, "missing"))).isNull();
    assertThat(fs.getFileStatus(first).getOwner()).isEqualTo(Files.getOwner(folder).getName());
    assertThat(fs.listFiles(dir, false).next().getBlockLocations()).hasSize(1);
  }

  @Test
  void relativePathsFollowItsOwnWorkingDirectory() throws IOException {
    fs.setWorkingDirectory(root);
    fs.create(new Path("near")).close();
    assertThat(fs.getWorkingDirectory()).isEqualTo(root);
    assertThat(fs.makeQualified(new Path("near"))).isEqualTo(new Path(root, "near"));
    assertThat(fs.resolvePath(new Path("near"))).isEqualTo(new Path(root, "near"));
    assertThat(fs.getHomeDirectory().toUri()).hasScheme("lrr+file");
    assertThat(FileSystem.getLocal(conf).exists(new Path("near"))).isFalse();
  }

  @Test
  void failuresKeepHadoopsTypes() throws IOException {
    var missing = new Path(root, "missing");
    assertThatThrownBy(() -> fs.open(missing)).isInstanceOf(FileNotFoundException.class);
    assertThatThrownBy(() -> awaitFuture(fs.openFile(missing).build()))
        .isInstanceOf(FileNotFoundException.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fs.open(new Path(folder.toUri())))
        .withMessageContaining("Wrong FS");

    var damaged = write("damaged", "good\n".getBytes(UTF_8));
    Files.writeString(folder.resolve("damaged"), "evil\n");
    try (var in = fs.open(damaged)) {
      assertThatThrownBy(in::readLine).isInstanceOf(ChecksumException.class);
    }
  }

  @Test
  void optionsComeFromTheConfigurationAndThenFromOpenFile() throws IOException {
    var path = write("latin", "é|è\n".getBytes(ISO_8859_1));
    conf.set("lrr.charset", "ISO-8859-1");
    try (var latin = FileSystem.newInstance(root.toUri(), conf);
        var whole = latin.open(path);
        var fields = awaitFuture(latin.openFile(path).must("lrr.delimiter", "|").build())) {
      assertThat(whole.readLine()).isEqualTo("é|è");
      assertThat(fields.readLine()).isEqualTo("é");
    }
    conf.set("lrr.charsett", "UTF-8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FileSystem.newInstance(root.toUri(), conf))
        .withMessageContaining("lrr.charsett");
  }

  @Test
  void anyOtherSchemeGetsHintsStatusesAndTokenRequests() throws IOException {
    var path =
        new Path("lrr+other", "store", Files.writeString(folder.resolve("text"), "é\n").toString());
    var outer = (LrrFileSystem) FileSystem.newInstance(path.toUri(), conf);
    var inner = (OtherFileSystem) outer.getInnerFileSystem();
    try (outer) {
      assertThat(outer.getUri()).hasToString("lrr+other://store");
      var status = outer.getFileStatus(path);
      assertThat(outer.getFileBlockLocations(status, 0, 3)[0].getHosts()).containsExactly("node7");
      assertThat(inner.located).isExactlyInstanceOf(FileStatus.class);

      var builder = outer.openFile(path).withFileStatus(status).opt("hint", "1").must("need", "2");
      try (var in = awaitFuture(builder.build())) {
        assertThat(in.readLine()).isEqualTo("é");
      }
      assertThat(inner.opened.getStatus()).isSameAs(inner.located);
      assertThat(inner.opened.getOptions().get("hint")).isEqualTo("1");
      assertThat(inner.opened.getMandatoryKeys()).containsExactly("need");

      outer.getFileBlockLocations(new FileStatus(3, false, 1, 1024, 0, path), 0, 3);
      assertThat(inner.located.getPath()).isEqualTo(outer.toInner(path));

      assertThat(outer.hasPathCapability(path, CommonPathCapabilities.FS_APPEND)).isTrue();
      assertThat(outer.hasPathCapability(path, CommonPathCapabilities.LEASE_RECOVERABLE)).isFalse();

      var credentials = new Credentials();
      assertThat(outer.addDelegationTokens("yarn", credentials)).hasSize(1);
      assertThat(credentials.getToken(new Text("store:1"))).isNotNull();
    }
    assertThat(inner.closed).isTrue();
  }

  @Test
  void closingDeletesWhatWasMarked() throws IOException {
    assertThat(fs.deleteOnExit(write("scratch", new byte[1]))).isTrue();
    fs.close();
    assertThat(folder).isEmptyDirectory();
  }

  private Path write(String name, byte[] bytes) throws IOException {
    var path = new Path(root, name);
    try (var out = fs.create(path)) {
      out.write(bytes);
    }
    return path;
  }
}
