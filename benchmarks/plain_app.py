"""The peer for serving: scikit-learn behind FastAPI, as it is usually written."""

import os

import joblib
from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()
pipeline = joblib.load(os.environ["PIPELINE"])


class Body(BaseModel):
    inputs: list[str]


@app.post("/predict")
def predict(body: Body):
    return {"predictions": [{"variety": label} for label in pipeline.predict(body.inputs).tolist()]}
