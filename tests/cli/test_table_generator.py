"""tool/api/generate.py, on headers in the toolkit's style."""

import shutil
import sys
from pathlib import Path

import pytest

API = Path(__file__).parents[2] / "tool" / "api"

HEADER = """\
enum __device_builtin__ cudaError { cudaSuccess = 0, cudaErrorBrandNew = 9 /* , cudaErrorNot */ };
extern __host__ cudaError_t CUDARTAPI cudaWidgetDestroy_v2(int widget);
#define cudaWidgetDestroy cudaWidgetDestroy_v2
extern __host__ const char *CUDARTAPI cudaWidgetName(cudaError_t error);
// cudaError_t cudaWidgetInComment(void);
cusparseStatus_t CUSPARSEAPI
cusparseWidget(void);
NppStatus nppiWidget_8u(void);
const char *nvmlWidgetString(nvmlReturn_t result);
"""


@pytest.fixture
def tables(project):
    for table in API.glob("*.inc"):
        shutil.copy(table, project.root)
    return project


def generate(tables, *folders):
    tables.command(sys.executable, API / "generate.py", "--tables=.", *folders, status=0)


def rows(tables):
    return {row for text in tables.files().values() for row in text.decode().split()}


def test_the_committed_tables_follow_the_generator(tables):
    committed = tables.files()
    generate(tables)
    assert tables.files() == committed


def test_a_toolkit_adds_its_status_functions_and_removes_nothing(tables):
    before = rows(tables)
    tables.write("../include/cuda_widget.h", HEADER)
    generate(tables, "../include")
    assert rows(tables) ^ before == {
        "RELEASE(cudaWidgetDestroy)",
        "RELEASE(cudaWidgetDestroy_v2)",
        "F(cusparseWidget)",
        "F(nppiWidget_8u)",
        "TEXT(cudaWidgetName)",
        "TEXT(nvmlWidgetString)",
        "FAILURE(cudaErrorBrandNew)",
    }
