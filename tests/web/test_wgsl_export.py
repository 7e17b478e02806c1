"""An export for webgpu gives the right result to one who follows its passes.txt to the letter."""

import base64
import zipfile
from pathlib import Path

import numpy as np
from browsers import WEBGL, WEBGPU, ChromiumTest

CASES = {
    "--workload map --type u32": ["x", "y"],
    "--workload reduce --type u32": ["values"],
    "--workload scan --type u32": ["values"],
    "--workload histogram --type f32 --bins 7": ["values"],
    "--workload splat --grid 21x13": ["points"],
    "--op compact --variant indirect": ["values"],
}
FOLLOW = ("import('/follow_passes.js').then(({follow}) => follow(arguments[0], arguments[1]))"
          ".then(arguments[2], (error) => arguments[2](error.stack))")


class Passes(ChromiumTest):
    flags = WEBGL + WEBGPU

    def export(self, selection, name):
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder)})
        self.command(f"export {selection} --backend webgpu --size 5003 --to web -o {name}")
        self.find("#job-files a").click()
        download = Path(f"{name}.zip")
        self.wait(lambda: download.exists() and download.stat().st_size)
        with zipfile.ZipFile(download) as archive:
            return {path.removeprefix(f"{name}/"): archive.read(path) for path in archive.namelist()}

    def test_every_workload(self):
        for number, (selection, inputs) in enumerate(CASES.items()):
            with self.subTest(selection):
                files = self.export(selection, f"case{number}")
                encoded = {path: base64.b64encode(data).decode() for path, data in files.items()}
                words = self.browser.execute_async_script(FOLLOW, encoded, [f"data/{name}.bin" for name in inputs])
                self.assertIsInstance(words, list, words)
                np.testing.assert_array_equal(words, np.frombuffer(files["data/result.bin"], np.uint32))
